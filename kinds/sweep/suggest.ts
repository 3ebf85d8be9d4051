import { readFileSync } from 'node:fs';
import pLimit, { type LimitFunction } from 'p-limit';
import { trialKey } from '../../domain/jobs/keys.js';
import { parsePythonJson } from '../../domain/json.js';
import type { Params } from '../../domain/values.js';
import { perRun } from '../../store/run-folder.js';
import type { SweepRun } from './plan-trial.js';
import { confirmationsDue } from './rules/confirm.js';
import { planAfter } from './rules/plan.js';
import { searchTrials, type Trial, type TrialValues } from './rules/trial.js';
import { pointSource, type NextPoint } from './sampling.js';
import { addedPointPath, readNewTrials, readTrials } from './trials.js';
import { recordValues } from './values.js';

const mostWritesAtOnce = 32;

const searchOf = perRun((): { serial: LimitFunction; nextPoint?: NextPoint } => ({ serial: pLimit(1) }));

/** Gives values to every trial up to number `last` that has none. Returns the last number reached, lower if the points ran out. */
export function suggestTrials(run: SweepRun, last: number): Promise<number> {
  const search = searchOf(run);
  return search.serial(async () => {
    const { cap = Infinity, added } = planAfter(run.spec, run.journal.events());
    for (let trials = readTrials(run); ; trials = readNewTrials(run)) {
      const made = trials.length;
      // A source remembers its points, so it is kept only if they all come to be recorded.
      const nextPoint = search.nextPoint ?? pointSource(run);
      search.nextPoint = undefined;
      const lastAllowed = last > cap ? cap + made - searchTrials(trials).length : last;
      const fresh = await nextTrials(
        run,
        trials,
        Math.min(last, lastAllowed, made + mostWritesAtOnce),
        nextPoint,
        added,
      );
      if ((await recordValues(run, fresh)) === fresh.length) search.nextPoint = nextPoint;
      if (fresh.length === 0) return Math.min(last, made);
    }
  });
}

/** Makes the trials of a point that has been added, unless the workflow has, and returns their keys. */
export async function makeAddedTrials(run: SweepRun, key: string): Promise<string[]> {
  const { added } = planAfter(run.spec, run.journal.events());
  for (;;) {
    const trials = readNewTrials(run);
    const own = trials.filter((trial) => trial.added === key).map(({ key }) => key);
    if (own.length >= run.spec.repeats) return own;
    const next = await nextTrials(run, trials, trials.length + 1, () => Promise.resolve(undefined), added);
    if (next.length === 0) return own;
    await recordValues(run, next);
  }
}

/** Gives values to the trials that confirm the best points. Returns the number of the last trial. */
export function confirmBest(run: SweepRun): Promise<number> {
  return searchOf(run).serial(async () => {
    for (;;) {
      const trials = readTrials(run);
      const due = confirmationsDue(run.spec, trials).slice(0, mostWritesAtOnce);
      if (due.length === 0) return trials.length;
      await recordValues(
        run,
        due.map((values, index) => ({ ...values, key: trialKey(trials.length + index + 1) })),
      );
    }
  });
}

/** The trials that would follow these, up to number `last`. */
export async function nextTrials(
  run: SweepRun,
  earlier: readonly Trial[],
  last: number,
  nextPoint = pointSource(run),
  added: readonly string[] = [],
): Promise<Trial[]> {
  if (earlier.length >= last) return [];
  const trials = [...earlier];
  const count = trials.length;
  while (trials.length < last) {
    const values = await nextValues(run, trials, nextPoint, added);
    if (values === undefined) break;
    trials.push({ ...values, key: trialKey(trials.length + 1), round: 1 });
  }
  return trials.slice(count);
}

/** A point that a user added goes first, with all its repeats. Then the search goes on where it was. */
async function nextValues(
  run: SweepRun,
  trials: readonly Trial[],
  nextPoint: NextPoint,
  added: readonly string[],
): Promise<TrialValues | undefined> {
  const repeatOf = (trial?: Trial): TrialValues | undefined =>
    trial && trial.repeat + 1 < run.spec.repeats
      ? { params: trial.params, point: trial.point, added: trial.added, repeat: trial.repeat + 1 }
      : undefined;
  const lastOwn = trials.findLast((trial) => trial.added === undefined && !trial.confirms);
  const lastAdded = added.length > 0 ? trials.findLast((trial) => trial.added !== undefined) : undefined;
  const key = added.find((key) => trials.findLast((trial) => trial.added === key) === undefined);
  const repeat = repeatOf(lastAdded) ?? (key === undefined ? repeatOf(lastOwn) : undefined);
  if (repeat) return repeat;

  const params =
    key === undefined
      ? await nextPoint(trials)
      : (parsePythonJson(readFileSync(addedPointPath(run, key), 'utf8')) as Params);
  return params && { params, point: Math.max(lastOwn?.point ?? 0, lastAdded?.point ?? 0) + 1, repeat: 0, added: key };
}
