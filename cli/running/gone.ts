import { basename, dirname, join } from 'node:path';
import { messageOf, UserError } from '../../domain/errors.js';
import { quote } from '../../domain/jobs/shell.js';
import { hasEnded } from '../../domain/lifecycle.js';
import { exists, listFolder } from '../../store/files.js';
import type { Home } from '../../store/home.js';
import { RunFolder } from '../../store/run-folder.js';
import { withController } from '../control/service.js';
import { say } from '../output.js';

export function isGone(home: Home, name: string): boolean {
  return home.folderOf(name) !== undefined && home.findRun(name) === undefined;
}

/** Ends the workflow and the jobs of a run whose folder is gone, and those of the steps that were in it. */
export async function abandon(home: Home, name: string): Promise<void> {
  const within = `${home.folderOf(name)}/`;
  const steps = home
    .runNames()
    .filter((other) => other.startsWith(`${name}.`) && home.folderOf(other)?.startsWith(within));
  for (const gone of [name, ...steps]) await abandonOne(home, gone);
}

async function abandonOne(home: Home, name: string): Promise<void> {
  await withController(home, (controller) => controller.terminate(name, 'Its folder is gone.'));
  const { endOrphanedJobs } = await import('../../activities/runs/abandon.js');
  await endOrphanedJobs(home, name).catch((error: unknown) =>
    say(`Warning: the scheduler may still hold jobs of the old ${name} (${messageOf(error)}). Cancel them there.`),
  );
}

/**
 * Scripts, frozen code and running jobs all hold the project's path, so an unfinished run cannot follow it elsewhere.
 * A run's default name has the project's in it, so after a rename the run lies beside the draft.
 */
export function checkNotMoved(home: Home, draft: RunFolder, isNamed: boolean): void {
  const parent = dirname(draft.dir);
  const others = isNamed ? [] : listFolder(parent).filter((name) => home.runNames().includes(name));
  const lost = others.filter((name) => !exists(join(home.folderOf(name) ?? '', 'run.json')));
  for (const dir of [draft.dir, ...lost.map((name) => join(parent, name))]) {
    const run = RunFolder.open(dir);
    if (run === undefined || run.specDir === draft.specDir || exists(run.record.specPath)) continue;
    if (basename(run.record.specPath) !== basename(draft.record.specPath)) continue;
    if (hasEnded(run.journal.controls().phase)) continue;
    throw new UserError(
      `${run.name} is unfinished, and its project has moved from ${run.specDir}, where its jobs look for it. ` +
        `Move it back, or run "ln -s ${quote(draft.specDir)} ${quote(run.specDir)}". ` +
        `"longhaul wait ${run.name}" then follows the run. To start another, give a new --name.`,
    );
  }
}
