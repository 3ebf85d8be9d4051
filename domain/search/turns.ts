import { quantile } from '../math/statistics.js';
import type { SearchSpec } from '../spec/search.js';
import { longestOf } from '../stopping/progress.js';
import type { Observation } from './sampler.js';

/**
 * What chooses a trial:
 * - `results`: the method's own model, on the trials' values
 * - `standings`: a smooth model of the trials' standings, which also heeds the sources
 * - `parzen`: a Parzen estimator on the standings, which closes in on the best
 * - `source`: a source's next best point
 * - `survey`: the Sobol sequence
 */
export type Turn = 'results' | 'standings' | 'parzen' | 'source' | 'survey';

/** The turns while trials are screened by their first reports: a survey of `opening` trials, and then the cycle. */
interface Schedule {
  opening: number;
  cycle: readonly ('model' | 'parzen' | 'survey')[];
}

const underForecast: Schedule = { opening: 8, cycle: ['model', 'model', 'survey', 'model', 'parzen', 'survey'] };
/**
 * A model of first reports favours fast starters. Where the rule ranks by those too, each trial that the model chooses
 * raises the bar for the slow ones, so it gets fewer turns.
 */
const underRanking: Schedule = { opening: 24, cycle: ['model', 'survey', 'survey'] };

/** Every other one of this many first trials is a source's point. */
const sourceOpening = 8;
/** Where trials run long, the sources guide all trials up to the first number, and every other up to the second. */
const [sourcesLead, sourcesShare] = [10, 30];

/** `count` is the number of trials in the space. */
export function turnOf(spec: SearchSpec, history: readonly Observation[], count: number, hasSources: boolean): Turn {
  const { type, grace } = spec.early_terminate ?? {};
  const isEager = type === 'forecast' && grace === undefined;
  const isEven = count % 2 === 0;
  if (hasSources && count < sourceOpening) return isEven ? 'source' : isEager ? 'survey' : 'standings';

  const isScreening = isEager ? history.some(isPartial) : grace === undefined && stopsManyAtOnce(history);
  if (!isScreening) return hasSources && count < (isEven ? sourcesShare : sourcesLead) ? 'standings' : 'results';
  const { opening, cycle } = isEager ? underForecast : underRanking;
  const turn = count < opening && !hasSources ? 'survey' : cycle[count % cycle.length]!;
  if (turn !== 'model') return turn;
  return spec.method === 'tpe' && !hasSources ? 'parzen' : 'standings';
}

function isPartial({ state, curve }: Observation): boolean {
  return state === 'pruned' && curve !== undefined;
}

/** Whether a quarter of the pruned trials ran too short a time for their values to say where they would have ended. */
function stopsManyAtOnce(history: readonly Observation[]): boolean {
  const lengths = history.filter(isPartial).map(({ curve = [] }) => curve.length);
  if (lengths.length === 0) return false;
  return quantile(lengths, 0.25) <= Math.max(1, longestOf(history.map(({ curve = [] }) => curve)) / 8);
}
