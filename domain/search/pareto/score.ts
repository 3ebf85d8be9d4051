import { sum } from '../../math/statistics.js';
import { metricOf } from '../gp/kernel.js';
import type { Score } from '../gp/maximize.js';
import { logChanceOfSuccess } from '../gp/success.js';
import type { Position, Space } from '../space/space.js';
import type { Losses } from './fronts.js';
import { logHypervolumeGain } from './improvement.js';
import { breach, type Result } from './results.js';
import { Surrogate } from './surrogate.js';

/** What a trial is worth at each position. Until one has kept the constraints, that is only its chance of doing so. */
export function scoreOf(space: Space, results: Result[], running: Position[], failures: Position[]): Score | undefined {
  const metric = metricOf(space);
  const fit = (valueOf: (result: Result) => number | undefined): Surrogate | undefined => {
    const known = results.filter((result) => valueOf(result) !== undefined);
    const values = known.map(valueOf) as number[];
    if (values.every((value) => value === values[0])) return undefined;
    return new Surrogate(
      metric,
      known.map(({ position }) => position),
      values,
      [...running, ...failures],
    );
  };
  const constraints = (results.find(({ violations }) => violations)?.violations ?? []).flatMap(
    (_, index) => fit(({ violations }) => violations?.[index])?.logChanceBelow(0) ?? [],
  );
  const logChance: Score = (position) => sum(constraints.map((score) => score(position)));
  const logSuccess = logChanceOfSuccess(metric, {
    results: results.map(({ position, losses }) => ({ position, loss: losses[0]! })),
    failures,
    running,
  });
  const safety: Score = (position) => logChance(position) + 2 * logSuccess(position);

  const feasible = results.filter((result) => breach(result) === 0 && (result.violations || constraints.length === 0));
  if (feasible.length === 0) return safety;
  // A metric that has never varied says nothing of where to look.
  const objectives = results[0]!.losses.flatMap((_, index) => {
    const surrogate = fit(({ losses }) => losses[index]);
    return surrogate ? { index, surrogate } : [];
  });
  if (objectives.length === 0) return undefined;
  const lossesOf = ({ losses }: Result): Losses => objectives.map(({ index }) => losses[index]!);
  const guessAt = (position: Position): Losses => objectives.map(({ surrogate }) => surrogate.guessAt(position));
  const awaited = running.filter((position) => logChance(position) > Math.log(0.5));
  const gain = logHypervolumeGain(
    objectives.map(({ surrogate }) => surrogate),
    [...feasible.map(lossesOf), ...awaited.map(guessAt)],
    results.map(lossesOf),
  );
  return (position) => gain(position) + safety(position);
}
