import { UserError } from '../../domain/errors.js';
import type { RankBy, Winner } from '../kind.js';
import { readRoster } from '../models/roster.js';
import type { ZooRun } from './league.js';
import { currentRatings } from './ratings.js';

/** The zoo's own models, strongest first. Players that only imported games know of are left out. */
export function strongestModels(run: ZooRun, { by = 'elo', goal = 'maximize' }: RankBy = {}): Winner[] {
  if (by !== 'elo' || goal !== 'maximize')
    throw new UserError('A zoo is ranked by its ratings. Remove --by and --goal.');
  const models = new Map(readRoster(run).models.map((model) => [model.name, model]));
  const rated = currentRatings(run).players.flatMap((rating) => {
    const model = models.get(rating.name);
    return model ? { ...model, ...rating } : [];
  });
  const groups = new Set(rated.filter(({ lost }) => lost === undefined).map(({ group }) => group));
  if (groups.size > 1)
    throw new UserError(
      `The models of ${run.name} are in ${groups.size} groups that have not met, so none is known to be best. Let it play more games.`,
    );
  return rated
    .filter(({ group }) => groups.size === 0 || groups.has(group))
    .map(({ name, path, elo, se, lost }) => ({
      trial: name,
      params: { model: path, model_name: name },
      value: elo,
      se,
      step: null,
      path,
      lost,
    }));
}
