import { groupBy } from '../../../domain/collections.js';
import type { SweepSpec } from '../../../domain/spec/sweep.js';
import { rankingOf, rankPoints } from './ranking.js';
import { searchTrials, type Trial, type TrialValues } from './trial.js';

/** The trials that the search's best points still lack. They take turns, so that an early end leaves them level. */
export function confirmationsDue(spec: SweepSpec, trials: readonly Trial[]): TrialValues[] {
  const [{ confirm, repeats }, ranking] = [spec, rankingOf(spec)];
  if (confirm === undefined || ranking === undefined) return [];
  const made = new Map(
    groupBy(
      trials.filter(({ confirms }) => confirms),
      ({ point }) => point,
    ).map((alike) => [alike[0]?.point, alike.length]),
  );
  const best = rankPoints(searchTrials(trials), ranking)
    .slice(0, confirm.top)
    .map(({ trials }) => trials[0] as Trial);
  return Array.from({ length: confirm.seeds }, (_, seed) =>
    best
      .filter(({ point }) => seed >= (made.get(point) ?? 0))
      .map(({ params, point }) => ({ params, point, repeat: repeats + seed, confirms: true })),
  ).flat();
}
