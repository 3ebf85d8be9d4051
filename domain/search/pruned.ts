import { median } from '../math/statistics.js';
import type { Progress } from '../stopping/progress.js';
import type { Curve } from '../stopping/rule.js';
import type { Observation } from './sampler.js';

const examples = 5;

/**
 * Guesses what a pruned trial would have scored: it gains what the best completed trials typically did after as many
 * reports, but does not beat the best. With no curves to go by, it is no better than the median completed trial.
 */
export function finalLossOfPruned(
  history: readonly Observation[],
  progress: Progress,
): (loss: number, curve?: Curve) => number {
  const hasPruned = history.some(({ state }) => state === 'pruned');
  const completed = hasPruned ? history.filter(({ state, loss }) => state === 'completed' && loss !== undefined) : [];
  if (completed.length === 0) return (loss) => loss;
  const losses = completed.sort((one, other) => one.loss! - other.loss!).map(({ loss }) => loss!);
  const middle = median(losses);
  const curves = completed.slice(0, examples).flatMap(({ curve }) => (curve?.length ? [curve] : []));
  return (loss, curve) => {
    if (!curve?.length || curves.length === 0) return Math.max(loss, middle);
    const gains = curves.map((other) => progress.gain(other, Math.min(curve.length, other.length), other.length));
    return Math.max(loss - median(gains) || losses[0]!, losses[0]!);
  };
}
