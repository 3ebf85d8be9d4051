import type { Belief, Positions } from './belief.js';

/**
 * A rating is usable when its standard error is at most `se` Elo. That may be out of reach, as for a model that loses
 * every game, so upkeep gives up on a model after `games`.
 */
export const usable = { se: 100, games: 200 } as const;

/** The least known model and the opponent who would tell most about it, or undefined if every rating is usable. */
export function upkeepPair(belief: Belief, gamesOf: readonly number[], games: number): Positions | undefined {
  const models = [...belief.elos.keys()];
  const vague = models.filter((model) => belief.standardError(model) > usable.se && gamesOf[model]! < usable.games);
  if (vague.length === 0) return undefined;

  const model = greatest(vague, (candidate) => belief.standardError(candidate));
  const opponent = greatest(
    models.filter((other) => other !== model),
    (other) => belief.covarianceWithGap(model, model, other) ** 2 / belief.resultVariance(model, other, games),
  );
  return [model, opponent];
}

function greatest(models: number[], measure: (model: number) => number): number {
  return models.reduce((best, model) => (measure(model) > measure(best) ? model : best));
}
