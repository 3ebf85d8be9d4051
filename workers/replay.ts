import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { workflowBundle } from './bundle.js';

export interface NamedHistory {
  workflowId: string;
  history: unknown;
}

export interface ReplayReport {
  replayed: number;
  failures: string[];
}

/** Replays histories against the built workflows. It installs Temporal's runtime, so a process can call it once. */
export async function replayHistories(
  histories: Iterable<NamedHistory> | AsyncIterable<NamedHistory>,
): Promise<ReplayReport> {
  // Each failure is reported once, below, rather than logged as well.
  Runtime.install({
    logger: new DefaultLogger('ERROR', () => undefined),
    telemetryOptions: { logging: { filter: 'off', forward: {} } },
  });
  const report: ReplayReport = { replayed: 0, failures: [] };
  for await (const { runId, error } of Worker.runReplayHistories({ workflowBundle }, histories)) {
    report.replayed++;
    if (error) report.failures.push(`${runId}: ${error.message}`);
  }
  return report;
}
