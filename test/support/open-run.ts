import { OpenRuns } from '../../activities/runs/open-runs.js';
import { createRun, draftRun } from '../../store/create-run.js';
import { Home } from '../../store/home.js';
import { loadSpec } from '../../store/spec-file.js';

/** A project's run as a worker has it in hand, for a test that takes the workflow's place. */
export async function openRun(lab, project) {
  const [home, file] = [new Home(lab.home), loadSpec(project.spec)];
  await home.register(await createRun(home, draftRun(file, project.name), file), process.env);
  return { home, ...new OpenRuns(home).get(project.name) };
}
