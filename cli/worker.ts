import { Home } from '../store/home.js';
import { ensureService, externalTarget } from '../workers/service/control.js';
import { registerForegroundWorker } from '../workers/service/state.js';
import { runWorker } from '../workers/worker.js';
import { answer, say, type JsonOption } from './output.js';

export async function worker(options: JsonOption): Promise<void> {
  const home = new Home();
  const external = externalTarget(home);
  const target = external ?? (await ensureService(home, { say })).target;
  const { address, namespace, taskQueue } = target;
  await registerForegroundWorker(home);
  const onReady = (): void =>
    answer(
      options,
      { address, namespace, taskQueue, workerPid: process.pid },
      () => `Serving ${taskQueue} in ${namespace} at ${address}. Ctrl-C ends the worker, and no job.`,
    );
  await runWorker({ home, target, isEmbedded: external === undefined, onReady });
}
