import { readCadence } from '../domain/cadence.js';
import { UserError } from '../domain/errors.js';
import type { Spec } from '../domain/spec/index.js';
import { handlers } from '../kinds/index.js';
import { summarize } from '../kinds/summary.js';
import { Home } from '../store/home.js';
import { Controller } from './control/controller.js';
import { answer, say, type JsonOption } from './output.js';
import { draftFrom, openFolder, type StartOptions } from './running/start.js';
import { timetableText } from './views/status.js';

export interface ScheduleOptions extends StartOptions, JsonOption {
  every?: string;
  cron?: string;
}

export async function schedule(specPath: string, options: ScheduleOptions): Promise<void> {
  const home = new Home();
  const cadence = readCadence(options);
  const { file, draft } = draftFrom(specPath, options);
  checkSchedulable(draft.spec);
  // The service comes first, since one that starts would take the new folder for an ordinary open run.
  const run = await Controller.use(home, async ({ schedules }) => {
    const run = await openFolder(home, draft, file, options);
    await schedules.set(run, cadence);
    return run;
  });

  const summary = summarize(run);
  const { name, phase, dir, scheduled = {} } = summary;
  const revival = { paused: 'resume', stopped: 'retry', cancelled: 'retry' }[phase as string];
  if (revival) say(`${name} is ${phase}, so its ticks do nothing until "longhaul ${revival} ${name}".`);
  answer(options, summary, () => `${name} is scheduled: ${timetableText(scheduled)}\nIts results go to ${dir}`);
}

export async function unschedule(name: string, options: JsonOption): Promise<void> {
  const home = new Home();
  const run = home.findRun(name);
  const removed = await Controller.use(home, ({ schedules }) => schedules.remove(name, run));
  if (!removed) home.getRun(name);
  answer(options, { name, removed }, () =>
    removed ? `${name} is no longer scheduled. A tick that is under way goes on.` : `${name} has no schedule.`,
  );
}

function checkSchedulable(spec: Spec): void {
  const { newWork } = handlers[spec.kind];
  if (newWork === undefined)
    throw new UserError(`Only an eval or a zoo finds new work on each tick. Start a ${spec.kind} with "longhaul run".`);
  const obstacle = newWork.obstacle?.(spec);
  if (obstacle !== undefined) throw new UserError(obstacle);
}
