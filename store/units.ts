import { attemptId, unitOf, type AttemptRef } from '../domain/jobs/keys.js';
import { hasStalled, mostStalls, wasCutShort, type Ending } from '../domain/jobs/policy.js';
import type { Verdict } from '../domain/jobs/verdict.js';
import { roundOf, timesRetried } from '../domain/lifecycle.js';
import type { AttemptFiles } from './attempt.js';
import { readOrStandIn, recordAnew } from './damage.js';
import { exists } from './files.js';
import type { RunFolder } from './run-folder.js';

/** An order to end one trial's jobs and start no more of them. */
export interface StopOrder {
  state: 'cancelled' | 'pruned' | 'failed';
  reason: string;
  /** The sweep's metric could mean several series. */
  isAmbiguous?: boolean;
  isOverBudget?: boolean;
  /** An eval's `models` has been amended, and no longer matches the model. */
  isUnmatched?: boolean;
  band?: number;
  value?: number;
  threshold?: number;
}

/** A fact about one round of a unit: `result.json`, then `result-2.json` after a retry. */
export function roundPath(
  run: RunFolder,
  unit: string,
  fact: string,
  round = roundOf(run.journal.events(), unit),
): string {
  return run.jobPath(unit, round === 1 ? `${fact}.json` : `${fact}-${round}.json`);
}

export function readStopOrder(run: RunFolder, key: string): StopOrder | undefined {
  return readOrStandIn<StopOrder>(roundPath(run, unitOf(key), 'stop'), 'state', (reason) => ({
    state: 'cancelled',
    reason,
  }));
}

export function recordStopOrder(run: RunFolder, unit: string, order: StopOrder): Promise<StopOrder> {
  return recordAnew(roundPath(run, unit, 'stop'), order);
}

export function wasReopened(run: RunFolder, ref: AttemptRef): boolean {
  return timesRetried(run.journal.events(), attemptId(ref)) > 0;
}

/** Of those of the attempts that have ended. */
export function endingsOf(run: RunFolder, attempts: readonly AttemptFiles[]): Ending[] {
  return attempts.flatMap((files) => {
    const { key, attempt } = files;
    const { outcome, stalled, requeued, withdrawn } = files.verdict() ?? {};
    return outcome
      ? [{ key, attempt, outcome, stalled, requeued, withdrawn, reopened: wasReopened(run, files) || undefined }]
      : [];
  });
}

/** How the job stands: undefined while it runs, waits, or is due to run again. */
export function latestVerdict(run: RunFolder, key: string): Verdict | undefined {
  const last = run.attempts(key).at(-1);
  const verdict = last === undefined || wasReopened(run, last) ? undefined : last.verdict();
  return verdict?.withdrawn ? undefined : verdict;
}

/** Why a job that has ended did not succeed. */
export function explainFailure(run: RunFolder, key: string): string {
  const verdicts = run
    .attempts(key)
    .flatMap((attempt) => attempt.verdict() ?? [])
    .filter(({ withdrawn }) => !withdrawn);
  const last = verdicts.at(-1);
  const reason = last?.reason ?? 'never ran';
  if (last?.progress === undefined || !wasCutShort(last))
    return verdicts.length > 1 ? `${reason}, on attempt ${verdicts.length}` : reason;
  if (hasStalled(verdicts) && last.startedOver)
    return `${reason}, and its last ${mostStalls} attempts each started over. Have the script save a checkpoint in \${out} when it is warned, and load it when it starts`;
  if (hasStalled(verdicts))
    return `${reason}, and made no progress in its last ${mostStalls} attempts: nothing new in \${out} or its metrics`;
  return `${reason}, and has used up resumable.max_restarts`;
}

export function didNotSucceed(run: RunFolder, key: string): boolean {
  return ![undefined, 'succeeded'].includes(latestVerdict(run, key)?.outcome);
}

export function wasCleaned(run: RunFolder, unit: string): boolean {
  return exists(roundPath(run, unit, 'cleaned'));
}
