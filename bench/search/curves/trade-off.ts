import { createSampler, type Observation } from '../../../domain/search/index.js';
import { paretoFronts, type Losses } from '../../../domain/search/pareto/fronts.js';
import type { ValueMap } from '../../../domain/values.js';
import { workers } from './sweep.js';
import type { Task } from './task.js';

export const trialCounts = [25, 50, 100];

/** On a scale where the true front spans 0 to 1 in each objective. */
const corner = 1.1;

/** The share of a two-objective table's hypervolume that a sweep misses, after each number of trials. */
export function missedHypervolume(task: Task, keys: ValueMap, seed: number, counts = trialCounts): number[] {
  const { search } = task.spec({ metrics: task.table.objectives ?? [], ...keys });
  const sampler = createSampler(search, seed);
  const [history, found, used] = [[] as Observation[], [] as (number[] | undefined)[], new Set<number>()];
  while (history.length < Math.min(counts.at(-1)!, task.rows.length)) {
    const [oldest, losses] = [history.at(-workers), found.at(-workers)];
    if (oldest) Object.assign(oldest, losses ? { state: 'completed', loss: losses[0], losses } : { state: 'failed' });
    const params = sampler.suggest(history);
    if (!params) break;
    history.push({ params, state: 'running' });
    found.push(task.takeRow(params, used).losses);
  }
  const truth = frontOf(task.rows.map(({ losses }) => losses));
  return counts.map((count) => 1 - hypervolume(frontOf(found.slice(0, count)), truth) / hypervolume(truth, truth));
}

function frontOf(points: readonly (Losses | undefined)[]): Losses[] {
  return (
    paretoFronts(
      points.filter((losses) => losses !== undefined),
      (losses) => losses,
    )[0] ?? []
  );
}

/** Both fronts are in rising order of the first objective. */
function hypervolume(front: readonly Losses[], truth: readonly Losses[]): number {
  const scaled = (losses: Losses | undefined, objective: number): number => {
    const ends = [truth[0]![objective]!, truth.at(-1)![objective]!];
    const [best, span] = [Math.min(...ends), Math.abs(ends[0]! - ends[1]!) || 1];
    return Math.min(corner, ((losses?.[objective] ?? Infinity) - best) / span);
  };
  return front.reduce(
    (area, losses, index) => area + (scaled(front[index + 1], 0) - scaled(losses, 0)) * (corner - scaled(losses, 1)),
    0,
  );
}
