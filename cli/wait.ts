import { setTimeout as sleep } from 'node:timers/promises';
import { needsWorkflow, noticeFailure, unsentNotices } from '../kinds/notices.js';
import { Home } from '../store/home.js';
import type { RunFolder } from '../store/run-folder.js';
import type { Controller } from './control/controller.js';
import { isServiceUp, withController } from './control/service.js';
import { say, type JsonOption } from './output.js';
import { follow, showEnd } from './running/follow.js';

/** Follows a run to its end, and first brings back its controller if that is away. */
export async function wait(name: string, options: JsonOption): Promise<void> {
  const home = new Home();
  const run = await untilOpened(home, name);
  if (!needsWorkflow(run)) return showEnd(run, options);
  await withController(home, async (controller) => {
    await controller.ensureWorkflow(run);
    await controller.ensureParts(run);
    await followToLastNotice(run, controller, options);
  });
}

const noticePatienceMs = 30_000;

/** A script that goes on after the run may count on its notice, so that gets a while to be sent. */
export async function followToLastNotice(run: RunFolder, controller: Controller, options: JsonOption): Promise<void> {
  await follow(run, controller, options);
  const giveUpAt = Date.now() + noticePatienceMs;
  while (unsentNotices(run).length > 0 && Date.now() < giveUpAt) await sleep(100);
  const failure = noticeFailure(run);
  if (failure !== undefined) say(`Warning: the notify command ${failure}`);
}

/** A workflow that Temporal's CLI has only just started has yet to make its folder. */
async function untilOpened(home: Home, name: string): Promise<RunFolder> {
  if (home.folderOf(name) === undefined && isServiceUp(home)) {
    await withController(home, async (controller) => {
      while (home.folderOf(name) === undefined && (await controller.isStarting(name))) await sleep(100);
    });
  }
  return home.getRun(name);
}
