import { DefaultLogger, IllegalStateError, Runtime, Worker } from '@temporalio/worker';
import { workflowBundle } from './bundle.js';

export interface NamedHistory {
  workflowId: string;
  history: unknown;
}

export interface ReplayReport {
  replayed: number;
  failures: { workflowId: string; runId: string; message: string }[];
}

/** Replays histories against the built workflows. */
export async function replayHistories(
  histories: Iterable<NamedHistory> | AsyncIterable<NamedHistory>,
): Promise<ReplayReport> {
  silenceTemporal();
  const report: ReplayReport = { replayed: 0, failures: [] };
  for await (const { workflowId, runId, error } of Worker.runReplayHistories({ workflowBundle }, histories)) {
    report.replayed++;
    if (error) report.failures.push({ workflowId, runId, message: error.message });
  }
  return report;
}

/** Each failure is reported once, by the caller, rather than logged as well. A worker keeps the settings that it has. */
function silenceTemporal(): void {
  try {
    Runtime.install({
      logger: new DefaultLogger('ERROR', () => undefined),
      telemetryOptions: { logging: { filter: 'off', forward: {} } },
    });
  } catch (error) {
    if (!(error instanceof IllegalStateError)) throw error;
  }
}
