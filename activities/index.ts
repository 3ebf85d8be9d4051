import type { Home } from '../store/home.js';
import { jobActivities, type JobActivities } from './jobs/activities.js';
import { probeTrainActivities, type ProbeTrainActivities } from './probe-train/activities.js';
import { runActivities, type RunActivities, type WorkerFacts } from './runs/activities.js';
import { OpenRuns } from './runs/open-runs.js';
import { sweepActivities, type SweepActivities } from './sweep/activities.js';

export type Activities = RunActivities & JobActivities & SweepActivities & ProbeTrainActivities;

/** Every activity takes a run's name and checked keys, and builds paths and commands from the run's folder alone. */
export function createActivities(home: Home, worker: WorkerFacts): Activities {
  const runs = new OpenRuns(home);
  return {
    ...runActivities(home, runs, worker),
    ...jobActivities(home, runs),
    ...sweepActivities(runs),
    ...probeTrainActivities(home, runs),
  };
}
