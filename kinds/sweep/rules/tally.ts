import { trialNumber } from '../../../domain/jobs/keys.js';
import type { Conclusion } from '../../../domain/lifecycle.js';
import type { Metric } from '../../../domain/spec/sweep.js';
import { describeCounts, plural } from '../../../domain/text.js';
import { bestFirst, isWhole, meanNote, withTrial, type PointScore, type Ranking } from './ranking.js';
import { lossOf, type Trial, type TrialEnd, type TrialResult } from './trial.js';

/** The little that a workflow learns of a finished trial. Its values are finite, since payloads cannot carry NaN. */
export interface Score {
  trial: string;
  point?: number;
  confirms?: boolean;
  state: TrialEnd;
  value?: number;
  values?: Record<string, number>;
  violations?: number[];
  isAmbiguous?: boolean;
}

export interface SweepRules {
  metric?: Ranking & Pick<Metric, 'target'>;
  maxInitialFailures: number;
  maxFailuresInARow?: number;
  /** When the sweep last ended. The failures before that have had their say. */
  lastEndedAt?: number;
}

export interface Tally {
  counts: Record<TrialEnd, number>;
  /** Of the points whose trials have all ended, and its number. */
  best?: PointScore;
  bestPoint?: number;
  /** The points of which only some have, by their numbers. */
  open?: Record<number, { ended: number; score?: PointScore }>;
  /** What new seeds have made of the best points, by their numbers. It has no say in when the search ends. */
  confirmed?: Record<number, { score?: PointScore }>;
  /** How many of the first `maxInitialFailures` trials have failed. */
  initialFailures: number;
  /** It stays once it has reached its limit. */
  failuresInARow?: number;
  /** A trial has shown that the sweep's metric could mean several series. */
  isAmbiguous?: boolean;
}

const emptyTally: Tally = { counts: { completed: 0, failed: 0, pruned: 0, cancelled: 0 }, initialFailures: 0 };

export function toScore(
  { key, point, confirms }: Pick<Trial, 'key' | 'point' | 'confirms'>,
  { state, value, values, violations, isAmbiguous }: TrialResult,
): Score {
  const isFinite = [value, ...Object.values(values ?? {})].every(Number.isFinite);
  return { trial: key, point, confirms, state, ...(isFinite && { value, values }), violations, isAmbiguous };
}

export function withScore(tally: Tally, score: Score, rules: SweepRules): Tally {
  const [{ trial, state, isAmbiguous }, { failuresInARow = 0 }] = [score, tally];
  const isInitialFailure = state === 'failed' && trialNumber(trial) <= rules.maxInitialFailures;
  const inARow = { failed: failuresInARow + 1, cancelled: failuresInARow, completed: 0, pruned: 0 }[state];
  return {
    counts: { ...tally.counts, [state]: tally.counts[state] + 1 },
    ...(rules.metric && pointsAfter(tally, score, rules.metric)),
    initialFailures: tally.initialFailures + Number(isInitialFailure),
    failuresInARow: keepsFailing(tally, rules) ? failuresInARow : inARow,
    isAmbiguous: tally.isAmbiguous ?? isAmbiguous,
  };
}

function pointsAfter(
  { best, bestPoint, open = {}, confirmed }: Tally,
  ended: Score,
  ranking: Ranking,
): Pick<Tally, 'best' | 'bestPoint' | 'open' | 'confirmed'> {
  const [{ trial, point = 0 }, points] = [ended, { best, bestPoint, open, confirmed }];
  if (ended.confirms) {
    const score = withTrial(confirmed?.[point]?.score, trial, ended, ranking);
    return ended.state === 'cancelled' ? points : { ...points, confirmed: { ...confirmed, [point]: { score } } };
  }
  const { [point]: known, ...others } = open;
  const [count, score] = [(known?.ended ?? 0) + 1, withTrial(known?.score, trial, ended, ranking)];
  if (count < (ranking.repeats ?? 1)) return { ...points, open: { ...others, [point]: { ended: count, score } } };
  const isBetter = bestAmong([best, score], ranking) !== best;
  return { ...points, open: others, ...(isBetter && { best: score, bestPoint: point }) };
}

function bestAmong(
  scores: readonly (PointScore | undefined)[],
  ranking: Ranking,
  isTested?: boolean,
): PointScore | undefined {
  return scores.flatMap((score) => (score && !score.isInfeasible ? score : [])).sort(bestFirst(ranking, isTested))[0];
}

export function bestOf(
  { best, bestPoint = 0, open = {}, confirmed = {} }: Tally,
  { metric }: SweepRules,
): PointScore | undefined {
  const others = [...Object.values(confirmed), ...Object.values(open)].map(({ score }) => score);
  return metric && bestAmong([best, ...others], metric, best === undefined || bestPoint in confirmed);
}

/** As the workflow would have counted them, in the order of their ends. */
export function tallyOf(trials: readonly Trial[], rules: SweepRules): Tally {
  const ended = trials.flatMap(({ key, point, confirms, result }) => (result ? { key, point, confirms, result } : []));
  return ended
    .sort((one, other) => one.result.endedAt - other.result.endedAt)
    .reduce((tally, trial) => {
      const next = withScore(tally, toScore(trial, trial.result), rules);
      return trial.result.endedAt > (rules.lastEndedAt ?? 0) ? next : { ...next, failuresInARow: 0 };
    }, emptyTally);
}

function keepsFailing({ failuresInARow = 0 }: Tally, { maxFailuresInARow = Infinity }: SweepRules): boolean {
  return failuresInARow >= maxFailuresInARow;
}

/** Why the sweep should start no more trials, if its results say so. */
export function reasonToHalt(tally: Tally, rules: SweepRules): Conclusion | undefined {
  const [{ best }, { metric, maxInitialFailures }] = [tally, rules];
  if (
    best &&
    metric?.target !== undefined &&
    isWhole(best, metric) &&
    lossOf(best.value, metric) <= lossOf(metric.target, metric)
  )
    return { state: 'completed', reason: `${best.trial} reached metric.target${meanNote(best)}.` };
  if (tally.isAmbiguous)
    return { state: 'failed', reason: 'metric.name is ambiguous, so no more trials were started.' };
  const nothingWorks = tally.counts.completed + tally.counts.pruned === 0;
  if (nothingWorks && maxInitialFailures > 0 && tally.initialFailures === maxInitialFailures) {
    return { state: 'failed', reason: `The first ${maxInitialFailures} trials all failed, so no more were started.` };
  }
  if (keepsFailing(tally, rules))
    return { state: 'failed', reason: `${rules.maxFailuresInARow} trials in a row failed, so no more were started.` };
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
export function describeTally(
  { counts }: Tally,
  best: PointScore | undefined,
  running: number,
  cap: number,
  metric = '',
): string {
  const states = describeCounts({ running, ...counts }) || 'none yet';
  const progress = `${Number.isFinite(cap) ? `Of ${plural(cap, 'trial')}` : 'Trials'}: ${states}.`;
  // The name is the user's text, and stays text in a code span.
  const name = metric.replace(/[`\s]+/g, ' ');
  return best ? `${progress} The best \`${name}\` is ${best.value}${meanNote(best)}, in ${best.trial}.` : progress;
}
