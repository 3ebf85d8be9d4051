import pMap from 'p-map';
import { listItems } from '../kinds/sweep/fan-out.js';
import type { SweepRun } from '../kinds/sweep/plan-trial.js';
import { pruneTrials } from '../kinds/sweep/prune.js';
import type { FanOut, TrialRef } from '../kinds/sweep/rules/position.js';
import type { Score } from '../kinds/sweep/rules/tally.js';
import { scoreTrial } from '../kinds/sweep/score.js';
import { confirmBest, suggestTrials } from '../kinds/sweep/suggest.js';
import { guard, type Activity } from './guard.js';
import type { OpenRuns } from './runs/open-runs.js';

export interface SweepActivities {
  suggestTrials: Activity<{ last: number }, number>;
  confirmBest: Activity<object, number>;
  listItems: Activity<{ stages: string[] }, FanOut[]>;
  scoreTrials: Activity<{ trials: TrialRef[] }, Score[]>;
  pruneTrials: Activity<object, string[]>;
}

export function sweepActivities(runs: OpenRuns): SweepActivities {
  const sweep = (name: string): SweepRun => runs.get(name).run.as('sweep');
  return {
    suggestTrials: guard(({ run, last }) => suggestTrials(sweep(run), last)),
    confirmBest: guard(({ run }) => confirmBest(sweep(run))),
    listItems: guard(({ run, stages }) => pMap(stages, (stage) => listItems(sweep(run), stage), { concurrency: 16 })),
    scoreTrials: guard(({ run: name, trials }) => {
      const run = sweep(name);
      return pMap(trials, (trial) => scoreTrial(run, trial), { concurrency: 16 });
    }),
    pruneTrials: guard(async ({ run }, cancelled) => {
      const pruned = await runs.wait(run, cancelled, (signal) => pruneTrials(sweep(run), signal));
      runs.get(run).watcher.lookNow();
      return pruned;
    }),
  };
}
