import type { ScheduleRecord } from '../kinds/probe-train/budget.js';
import { chooseSchedule, measurementsOf, wasLaunched } from '../kinds/probe-train/choose-schedule.js';
import type { Measurements } from '../kinds/probe-train/rules/schedule.js';
import { verifyPins } from '../store/digests/pins.js';
import type { Home } from '../store/home.js';
import { guard, type Activity } from './guard.js';
import type { OpenRuns } from './runs/open-runs.js';

export interface ProbeTrainActivities {
  verifyDigests: Activity<object, void>;
  readMeasurements: Activity<object, Measurements>;
  chooseSchedule: Activity<object, ScheduleRecord>;
}

export function probeTrainActivities(home: Home, runs: OpenRuns): ProbeTrainActivities {
  return {
    verifyDigests: guard(async ({ run: name }) => {
      const run = runs.get(name).run.as('probe-train');
      // After a restart this activity comes round again, and must not fail a training that is under way or done.
      if (!wasLaunched(run)) await verifyPins(home, run, { rehash: run.record.rehash });
    }),
    readMeasurements: guard(({ run }) => measurementsOf(runs.get(run).run.as('probe-train'))),
    chooseSchedule: guard(({ run: name }) => {
      const { run, launches } = runs.get(name);
      return launches(() => chooseSchedule(run.as('probe-train')));
    }),
  };
}
