import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { workflowBundle } from './bundle.js';

export interface NamedHistory {
  workflowId: string;
  history: unknown;
}

export interface ReplayReport {
  replayed: number;
  failures: { workflowId: string; runId: string; message: string }[];
}

/** For a process that reports each failure itself. It can be called once, before the first replay. */
export function silenceTemporal(): void {
  Runtime.install({
    logger: new DefaultLogger('ERROR', () => undefined),
    telemetryOptions: { logging: { filter: 'off', forward: {} } },
  });
}

/** Replays histories against the built workflows. */
export async function replayHistories(
  histories: Iterable<NamedHistory> | AsyncIterable<NamedHistory>,
): Promise<ReplayReport> {
  const report: ReplayReport = { replayed: 0, failures: [] };
  for await (const { workflowId, runId, error } of Worker.runReplayHistories({ workflowBundle }, histories)) {
    report.replayed++;
    if (error) report.failures.push({ workflowId, runId, message: error.message });
  }
  return report;
}
