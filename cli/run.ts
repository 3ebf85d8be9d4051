import { reopenForNewWork } from '../activities/runs/reopen.js';
import { handlerOf } from '../kinds/index.js';
import { needsWorkflow } from '../kinds/notices.js';
import { summarize } from '../kinds/summary.js';
import { Home } from '../store/home.js';
import { withController } from './control/service.js';
import { answer, say, type JsonOption } from './output.js';
import { dryRun } from './running/dry-run.js';
import { showEnd } from './running/follow.js';
import { draftFrom, openFolder, type StartOptions } from './running/start.js';
import { followToLastNotice } from './wait.js';

export interface RunOptions extends StartOptions, JsonOption {
  detach?: boolean;
  dryRun?: boolean;
}

export async function run(specPath: string, options: RunOptions): Promise<void> {
  const home = new Home();
  const { file, draft } = draftFrom(specPath, options);
  if (options.dryRun && file.objection) throw file.objection;
  if (options.dryRun) return dryRun(home, draft, options);

  const folder = await openFolder(home, draft, file, options);
  if (handlerOf(folder).newWork?.isSoughtByRun) await reopenForNewWork(folder);
  if (!needsWorkflow(folder)) return showEnd(folder, options);

  await withController(home, async (controller) => {
    await controller.wake(folder);
    await controller.ensureParts(folder);
    for (const note of summarize(folder).notes) say(note);
    if (!options.detach) return followToLastNotice(folder, controller, options);
    answer(
      options,
      summarize(folder),
      () => `${folder.name} is under way in ${folder.dir}\nFollow it with: longhaul wait ${folder.name}`,
    );
  });
}
