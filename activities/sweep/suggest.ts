import { readFileSync } from 'node:fs';
import { trialKey } from '../../domain/jobs/keys.js';
import { parsePythonJson } from '../../domain/json.js';
import { planAfter } from '../../domain/sweep/plan.js';
import type { Trial, TrialValues } from '../../domain/sweep/trial.js';
import type { Params } from '../../domain/values.js';
import { perRun } from '../../store/run-folder.js';
import { addedPointPath, readNewTrials, readTrials, recordValues } from '../../store/trials.js';
import { Serial } from '../serial.js';
import type { SweepRun } from './plan-trial.js';
import { pointSource, type NextPoint } from './sampling.js';

const searchOf = perRun((run: SweepRun) => ({ nextPoint: pointSource(run), serial: new Serial() }));

/** Gives values to every trial up to number `last` that has none. Returns the last number reached, lower if the points ran out. */
export function suggestTrials(run: SweepRun, last: number): Promise<number> {
  const { nextPoint, serial } = searchOf(run);
  return serial.run(async () => {
    const { cap = Infinity, added } = planAfter(run.spec, run.journal.events());
    for (let trials = readTrials(run); ; trials = readNewTrials(run)) {
      const number = trials.length + 1;
      const values = number <= Math.min(last, cap) ? await nextValues(run, trials, nextPoint, added) : undefined;
      if (values === undefined) return Math.min(last, number - 1);
      await recordValues(run, trialKey(number), values);
    }
  });
}

/** The last point's next repeat, or else a point that a user added, or else the search's own. */
export async function nextValues(
  run: SweepRun,
  trials: readonly Trial[],
  nextPoint: NextPoint,
  added: readonly string[],
): Promise<TrialValues | undefined> {
  const previous = trials.at(-1);
  if (previous && previous.repeat + 1 < run.spec.repeats) {
    return { params: previous.params, point: previous.point, added: previous.added, repeat: previous.repeat + 1 };
  }
  const key = added.find((key) => trials.findLast((trial) => trial.added === key) === undefined);
  const params =
    key === undefined
      ? await nextPoint(trials)
      : (parsePythonJson(readFileSync(addedPointPath(run, key), 'utf8')) as Params);
  return params && { params, point: (previous?.point ?? 0) + 1, repeat: 0, added: key };
}
