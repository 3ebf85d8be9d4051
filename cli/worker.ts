import { UserError } from '../domain/errors.js';
import { Home } from '../store/home.js';
import { ensureService } from '../workers/service/control.js';
import { externalTarget } from '../workers/service/target.js';
import { runWorker } from '../workers/worker.js';
import { answer, say, type JsonOption } from './output.js';

export async function worker({ slots, ...options }: JsonOption & { slots?: number }): Promise<void> {
  const home = new Home();
  const external = externalTarget(home);
  if (slots !== undefined && external === undefined)
    throw new UserError('--slots is for hosts that share a Temporal cluster. Set TEMPORAL_ADDRESS to name it.');
  const target = external ?? (await ensureService(home, { say })).target;
  const { address, namespace, taskQueue } = target;
  const onReady = (): void =>
    answer(
      options,
      { address, namespace, taskQueue, workerPid: process.pid },
      () => `Serving ${taskQueue} in ${namespace} at ${address}. Ctrl-C ends the worker, and no job.`,
    );
  await runWorker({ home, target, slots, onReady });
}
