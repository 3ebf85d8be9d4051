import { trialNumber } from '../../../domain/jobs/keys.js';
import type { Conclusion } from '../../../domain/lifecycle.js';
import type { Metric } from '../../../domain/spec/sweep.js';
import { describeCounts, plural } from '../../../domain/text.js';
import { lossOf, type Trial, type TrialEnd } from './trial.js';

/** The little that a workflow learns of a finished trial. `value` is finite, since payloads cannot carry NaN. */
export interface Score {
  trial: string;
  state: TrialEnd;
  value?: number;
  isAmbiguous?: boolean;
}

export interface SweepRules {
  metric?: Pick<Metric, 'goal' | 'target'>;
  maxInitialFailures: number;
}

export interface Tally {
  counts: Record<TrialEnd, number>;
  best?: { trial: string; value: number };
  /** How many of the first `maxInitialFailures` trials have failed. */
  initialFailures: number;
  /** A trial has shown that the sweep's metric could mean several series. */
  isAmbiguous?: boolean;
}

const emptyTally: Tally = { counts: { completed: 0, failed: 0, pruned: 0, cancelled: 0 }, initialFailures: 0 };

export function toScore(trial: string, { state, value, isAmbiguous }: Omit<Score, 'trial'>): Score {
  return { trial, state, value: Number.isFinite(value) ? value : undefined, isAmbiguous };
}

export function withScore(
  tally: Tally,
  { trial, state, value, isAmbiguous }: Score,
  { metric, maxInitialFailures }: SweepRules,
): Tally {
  const competes = metric !== undefined && state === 'completed' && value !== undefined;
  const isBest = competes && (tally.best === undefined || lossOf(value, metric) < lossOf(tally.best.value, metric));
  const isInitialFailure = state === 'failed' && trialNumber(trial) <= maxInitialFailures;
  return {
    counts: { ...tally.counts, [state]: tally.counts[state] + 1 },
    best: isBest ? { trial, value } : tally.best,
    initialFailures: tally.initialFailures + Number(isInitialFailure),
    isAmbiguous: tally.isAmbiguous ?? isAmbiguous,
  };
}

export function tallyOf(trials: readonly Trial[], rules: SweepRules): Tally {
  return trials.reduce(
    (tally, { key, result }) => (result ? withScore(tally, toScore(key, result), rules) : tally),
    emptyTally,
  );
}

function hasReachedTarget({ best }: Tally, { metric }: SweepRules): boolean {
  return (
    best !== undefined && metric?.target !== undefined && lossOf(best.value, metric) <= lossOf(metric.target, metric)
  );
}

/** Why the sweep should start no more trials, if its results say so. */
export function reasonToHalt(tally: Tally, rules: SweepRules): Conclusion | undefined {
  const { maxInitialFailures } = rules;
  if (hasReachedTarget(tally, rules))
    return { state: 'completed', reason: `${tally.best?.trial} reached metric.target.` };
  if (tally.isAmbiguous)
    return { state: 'failed', reason: 'metric.name is ambiguous, so no more trials were started.' };
  const nothingWorks = tally.counts.completed + tally.counts.pruned === 0;
  if (nothingWorks && maxInitialFailures > 0 && tally.initialFailures === maxInitialFailures) {
    return { state: 'failed', reason: `The first ${maxInitialFailures} trials all failed, so no more were started.` };
  }
  return undefined;
}

/** How a sweep that has nothing left to run came out. */
export function conclusionOf(tally: Tally, rules: SweepRules): Conclusion {
  const { completed, pruned, failed } = tally.counts;
  const allFailed = failed > 0 && completed + pruned === 0;
  return (
    reasonToHalt(tally, rules) ??
    (allFailed ? { state: 'failed', reason: 'Every trial failed.' } : { state: 'completed' })
  );
}

/** In Markdown, for Temporal's UI. */
export function describeTally({ counts, best }: Tally, running: number, cap: number, metric = ''): string {
  const states = describeCounts({ running, ...counts }) || 'none yet';
  const progress = `${Number.isFinite(cap) ? `Of ${plural(cap, 'trial')}` : 'Trials'}: ${states}.`;
  // The name is the user's text, and stays text in a code span.
  const name = metric.replace(/[`\s]+/g, ' ');
  return best ? `${progress} The best \`${name}\` is ${best.value}, in ${best.trial}.` : progress;
}
