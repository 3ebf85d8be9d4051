import { hostname } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Client } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker, type WorkerOptions } from '@temporalio/worker';
import { HostAgent } from '../activities/backends/local/agent.js';
import { createActivities } from '../activities/index.js';
import { messageOf } from '../domain/errors.js';
import type { Home } from '../store/home.js';
import { workflowBundle } from './bundle.js';
import { placeOf, unreachable, type Target } from './connection.js';
import { adoptOrphans, workerIdentity } from './orphans.js';
import { RunWorkflows } from './run-workflows.js';
import { keepSchedulesCopied } from './schedules/keep-copied.js';
import { checkUpgrade } from './upgrade.js';

export interface WorkerSettings {
  home: Home;
  target: Target;
  /** The most local jobs that this host runs at once, of all runs. */
  slots?: number;
  onReady: () => void;
}

const retentionSeconds = 365 * 86_400;

/** Serves runs until it gets INT or TERM. Their jobs go on without it. */
export async function runWorker({ home, target, slots, onReady }: WorkerSettings): Promise<void> {
  // V8 would let the heap grow to four times what is live before it collects, which is greedy on a shared host.
  setFlagsFromString('--heap-growing-percent=50');
  const logger = new DefaultLogger('WARN');
  Runtime.install({
    logger,
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  });
  // Without a listener of ours, execa's exit hook would raise the signal again and cut the shutdown short.
  process.on('SIGTERM', () => undefined);
  const connection = await NativeConnection.connect(target.options).catch((error: unknown) => {
    throw unreachable(target, error);
  });
  const { namespace, taskQueue, isEmbedded } = target;
  const client = new Client({ connection, namespace });
  if (isEmbedded) {
    const config = { workflowExecutionRetentionTtl: { seconds: retentionSeconds as never } };
    await client.workflowService.updateNamespace({ namespace, config });
  }

  await checkUpgrade(home, client, taskQueue);
  const workflows = new RunWorkflows(home, client, target);
  // The database may be new, or have lost its last commits, and nobody need be there to type "up".
  if (isEmbedded) await workflows.takeUpOpenRuns((message) => logger.warn(message));
  const agent = isEmbedded ? undefined : new HostAgent(home, { serves: placeOf(target), slots });
  await agent?.join();

  const hostQueue = isEmbedded ? undefined : `${taskQueue}@${hostname()}`;
  const options: Omit<WorkerOptions, 'taskQueue'> = {
    connection,
    namespace,
    identity: workerIdentity(),
    activities: createActivities(home, hostQueue),
    // Each open run holds a slot or two for as long as it waits.
    maxConcurrentActivityTaskExecutions: 2000,
    maxHeartbeatThrottleInterval: '2s',
    shutdownForceTime: '3s',
  };
  const workers = [
    await Worker.create({
      ...options,
      taskQueue,
      workflowBundle,
      stickyQueueScheduleToStartTimeout: '1s',
      maxCachedWorkflows: 500,
      // Not in the SDK's types. On an overloaded host a wide workflow task can outlast its 5 s, and Node dies when one is cut off.
      ...{ isolateExecutionTimeout: '2m' },
    }),
    ...(hostQueue === undefined ? [] : [await Worker.create({ ...options, taskQueue: hostQueue })]),
  ];
  const stopped = new AbortController();
  const running = Promise.all(workers.map((worker) => worker.run())).finally(() => stopped.abort());
  const hosting = agent?.serve(stopped.signal, (error) => logger.warn(`A slot is held up: ${messageOf(error)}`));
  const ready = adoptOrphans(client, taskQueue)
    .catch((error: unknown) =>
      logger.warn(`Could not take over from a dead worker, so its work waits for timeouts: ${messageOf(error)}`),
    )
    .then(onReady);
  // The list of open workflows lags, so one that had only just started may have been missed.
  setTimeout(() => void adoptOrphans(client, taskQueue).catch(() => undefined), 5000).unref();
  const copying = isEmbedded ? keepSchedulesCopied(home, workflows, stopped.signal) : undefined;
  await Promise.all([running, hosting, ready, copying]);
  await connection.close();
}
