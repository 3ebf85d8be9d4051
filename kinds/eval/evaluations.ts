import { readOrStandIn, recordAnew } from '../../store/damage.js';
import { readMetricRecord } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { resultPath } from '../../store/scoring.js';

/** What came of evaluating one model. */
export interface Evaluation {
  state: 'completed' | 'failed' | 'cancelled';
  metrics: Record<string, number>;
  warnings?: string[];
  reason?: string;
  endedAt: number;
}

export function readEvaluation(run: RunFolder, key: string): Evaluation | undefined {
  const standIn = (reason: string): Evaluation => ({ state: 'failed', metrics: {}, reason, endedAt: 0 });
  return readOrStandIn<Evaluation>(resultPath(run, key), 'state', standIn, readMetricRecord);
}

export async function recordEvaluation(run: RunFolder, key: string, evaluation: Evaluation): Promise<void> {
  await recordAnew(resultPath(run, key), evaluation);
}
