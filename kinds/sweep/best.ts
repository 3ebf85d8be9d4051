import { UserError } from '../../domain/errors.js';
import { expandCommand, parameterWords, showWord } from '../../domain/jobs/macros.js';
import { standardDeviation } from '../../domain/math/statistics.js';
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
      sd: score.n === undefined ? undefined : (standardDeviation(trials.flatMap(finalValue)) ?? null),
      step: result?.step ?? null,
      path: run.jobPath(key, 'out'),
      args: args.map((word) => showWord(word, '')),
    };
  });
}

function finalValue({ result }: Trial): number[] {
  return result?.state === 'completed' && Number.isFinite(result.value) ? [result.value as number] : [];
}
