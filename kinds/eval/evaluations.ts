import { readMetricRecord, recordOnce } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { roundPath } from '../../store/units.js';

/** What came of evaluating one model. */
export interface Evaluation {
  state: 'completed' | 'failed' | 'cancelled';
  metrics: Record<string, number>;
  warnings?: string[];
  reason?: string;
  endedAt: number;
}

export function readEvaluation(run: RunFolder, key: string): Evaluation | undefined {
  return readMetricRecord(roundPath(run, key, 'result'));
}

export async function recordEvaluation(run: RunFolder, key: string, evaluation: Evaluation): Promise<void> {
  await recordOnce(roundPath(run, key, 'result'), evaluation);
}
