import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../domain/errors.js';
import { hasEnded, type Request } from '../domain/lifecycle.js';
import { handlerOf } from '../kinds/index.js';
import { reopenWholes } from '../kinds/parts.js';
import { recordRequest } from '../kinds/requests.js';
import { summarize } from '../kinds/summary.js';
import { explainFault } from '../store/faults.js';
import { Home } from '../store/home.js';
import { isPresent, readPresence } from '../store/presence.js';
import { isOnThisHost } from '../store/processes.js';
import type { RunFolder } from '../store/run-folder.js';
import { isServiceUp, withController } from './control/service.js';
import { answer, say, type JsonOption } from './output.js';
import { plainText } from './views/status.js';

export interface Steer {
  request: Request;
  /** What to wait for, for a while, before answering. */
  until?: (run: RunFolder) => boolean;
}

const patienceMs = 60_000;

/** Records a request in the run's folder, where it holds whatever happens next, and sees that a workflow acts on it. */
export async function steer(name: string, options: JsonOption, { request, until }: Steer): Promise<void> {
  const home = new Home();
  const run = home.getRun(name);
  const isOver = (): boolean => hasEnded(run.journal.controls().phase);
  // Told only through its folder, the workflow could end before Temporal knew it as cancelled.
  if (request.type === 'cancel' && !isOver() && isServiceUp(home))
    await withController(home, (controller) => controller.cancel(name)).catch(() => undefined);
  await withWorkflowTold(home, run, () => recordRequest(run, request), request.type === 'cancel');
  if (!(await takesEffect(run, until))) say(`It is not all done yet. "longhaul wait ${name}" follows the run.`);
  const summary = summarize(run);
  answer(options, summary, () => plainText(summary));
}

/** Records something in the run's folder, and then sees that a workflow looks at it, unless the run has ended. */
export async function withWorkflowTold<T>(
  home: Home,
  run: RunFolder,
  record: () => Promise<T>,
  isCancel = false,
): Promise<T> {
  const isOver = (): boolean => hasEnded(run.journal.controls().phase);
  const presence = isOver() ? undefined : readPresence(run);
  const recorded = await record();
  const reopened = await reopenWholes(home, run);
  // A controller on another login node cannot be reached, but it watches the folder.
  const isWatchedFromAfar = presence !== undefined && !isOnThisHost(presence.worker) && isPresent(presence);
  if (isOver() || isWatchedFromAfar) return recorded;
  await withController(home, async (controller) => {
    if (isCancel) await controller.cancel(run.name).then(() => controller.ensureWorkflow(run));
    else if (!isOver()) await controller.wake(run);
    for (const whole of reopened) await controller.wake(whole);
  }).catch((error: unknown) => {
    const advice = `The request is recorded, so do not repeat it: "longhaul wait ${run.name}" acts on it.`;
    throw new UserError(`${explainFault(error)}\n${advice}`);
  });
  return recorded;
}

/** Waits a while for what was asked to be done, and says whether it is. */
export async function takesEffect(run: RunFolder, isDone = hasReachedParts): Promise<boolean> {
  for (const giveUpAt = Date.now() + patienceMs; !isDone(run) && Date.now() < giveUpAt;) await sleep(100);
  return isDone(run);
}

function hasReachedParts(run: RunFolder): boolean {
  return hasEnded(run.journal.controls().phase) || (handlerOf(run).parts?.areTold(run) ?? true);
}
