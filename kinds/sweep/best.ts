import { UserError } from '../../domain/errors.js';
import { expandCommand, parameterWords, showWord } from '../../domain/jobs/macros.js';
import { hasEnded } from '../../domain/lifecycle.js';
import { standardDeviation } from '../../domain/math/statistics.js';
import { wasCleaned } from '../../store/units.js';
import type { RankBy, Winner } from '../kind.js';
import type { SweepRun } from './plan-trial.js';
import { rankingOf, rankPoints } from './rules/ranking.js';
import type { Trial } from './rules/trial.js';
import { readTrials } from './trials.js';

export function bestTrials(run: SweepRun, { by, goal }: RankBy = {}): Winner[] {
  const { name, spec } = run;
  const ranking = rankingOf(spec);
  if (
    ranking === undefined ||
    (by ?? spec.metric?.name) !== spec.metric?.name ||
    (goal ?? ranking.goal) !== ranking.goal
  ) {
    const amend = `longhaul amend ${name} --set metric.name=${by ?? 'NAME'} --set metric.goal=${goal ?? 'GOAL'}`;
    throw new UserError(
      `A sweep is ranked by its own metric. This scores its trials by another, and runs none again: ${amend}`,
    );
  }
  const words = parameterWords(spec.stages.map(({ job }) => job.command));
  return rankPoints(readTrials(run), ranking).map(({ score, trials, isBest }) => {
    const { key, params, result } = trials.find(({ key }) => key === score.trial) as Trial;
    const args = expandCommand(words, { params, named: {}, pythonValues: spec.pythonValues });
    return {
      ...score,
      front: spec.metrics && isBest,
      params,
      sd:
        score.n === undefined
          ? undefined
          : (standardDeviation(trials.filter(({ confirms }) => confirms === score.confirmed).flatMap(finalValue)) ??
            null),
      step: result?.step ?? null,
      path: run.jobPath(key, 'out'),
      lost: wasCleaned(run, key) ? 'cleaned' : undefined,
      args: args.map((word) => showWord(word, '')),
    };
  });
}

/** Every finished trial but those of the best points. The whole of a Pareto front is kept. */
export function dispensableTrials(run: SweepRun, keepBest: number): string[] {
  const [trials, ranking] = [readTrials(run), rankingOf(run.spec)];
  const ranked = ranking ? rankPoints(trials, ranking) : [];
  if (ranked.length === 0 && keepBest > 0)
    throw new UserError(
      `No trial of ${run.name} has a score, so there is no telling which to keep. "--keep-best 0" keeps none.`,
    );
  // A point with a seed still to come may yet be the best.
  const kept = new Set(
    [
      ...ranked.flatMap(({ trials, isBest }, rank) => (rank < keepBest || (isBest && keepBest > 0) ? trials : [])),
      ...trials.filter(({ result }) => result === undefined),
    ].map(({ point }) => point),
  );
  const last = trials.at(-1);
  if (last && last.repeat + 1 < run.spec.repeats && !hasEnded(run.journal.controls().phase)) kept.add(last.point);
  return trials.filter(({ point }) => !kept.has(point)).map(({ key }) => key);
}

function finalValue({ result }: Trial): number[] {
  return result?.state === 'completed' && Number.isFinite(result.value) ? [result.value as number] : [];
}
