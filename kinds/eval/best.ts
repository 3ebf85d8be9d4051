import { UserError } from '../../domain/errors.js';
import { goalByName } from '../../domain/metrics/goal.js';
import { matchName } from '../../domain/metrics/names.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import type { RankBy, Winner } from '../kind.js';

interface Evaluated {
  model: string;
  path: string;
  lost?: string;
  metrics: Record<string, number>;
}

/** The models that reported a finite value of the metric, best first. A tie goes to the older. */
export function rankModels(rows: readonly Evaluated[], { rankBy }: EvalSpec, asked: RankBy = {}): Winner[] {
  const reported = [...new Set(rows.flatMap(({ metrics }) => Object.keys(metrics)))];
  if (reported.length === 0) return [];
  const name = findMetric(asked.by ?? rankBy?.name, reported);
  const isOwn = rankBy !== undefined && (asked.by ?? rankBy.name) === rankBy.name;
  const goal = asked.goal ?? (isOwn ? rankBy.goal : goalByName(name));
  if (goal === undefined)
    throw new UserError(
      `Its name does not say whether ${name} should be high or low. Add --goal maximize or --goal minimize.`,
    );
  return rows
    .flatMap(({ model, path, lost, metrics: { [name]: value = NaN } }): Winner[] =>
      Number.isFinite(value)
        ? [{ trial: model, params: { model: path, model_name: model }, value, step: null, path, lost }]
        : [],
    )
    .sort((one, other) => (goal === 'maximize' ? other.value - one.value : one.value - other.value));
}

function findMetric(wanted: string | undefined, reported: readonly string[]): string {
  const all = reported.map((name) => ({ name }));
  const [found, rival] = wanted === undefined ? all : matchName(wanted, all).matches;
  if (found && !rival) return found.name;
  const problem = wanted === undefined ? 'No metric is named' : `${wanted} is not one metric's name`;
  throw new UserError(
    `${problem}, and the models reported ${reported.slice(0, 50).join(', ')}. Name one with --by, or as "metric" in the spec.`,
  );
}
