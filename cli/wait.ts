import { setTimeout as sleep } from 'node:timers/promises';
import type { RunFolder } from '../store/run-folder.js';
import { isServing, readState } from '../workers/service/state.js';
import { hasEnded } from '../domain/lifecycle.js';
import { Home } from '../store/home.js';
import { follow, showEnd } from './follow.js';
import type { JsonOption } from './output.js';

/** Follows a run to its end, and first brings back its controller if that is away. */
export async function wait(name: string, options: JsonOption): Promise<void> {
  const home = new Home();
  const run = await untilOpened(home, name);
  if (hasEnded(run.journal.controls().phase)) return showEnd(run, options);
  const { Controller } = await import('./controller.js');
  await Controller.use(home, async (controller) => {
    await controller.wake(run);
    await follow(run, controller, options);
  });
}

/** A workflow that Temporal's CLI has only just started has yet to make its folder. */
async function untilOpened(home: Home, name: string): Promise<RunFolder> {
  const service = readState(home);
  if (home.folderOf(name) === undefined && service && isServing(service)) {
    const { Controller } = await import('./controller.js');
    await Controller.use(home, async (controller) => {
      while (home.folderOf(name) === undefined && (await controller.isStarting(name))) await sleep(100);
    });
  }
  return home.getRun(name);
}
