import { Home } from '../store/home.js';
import { campaignActivities, type CampaignActivities } from './campaign.js';
import { evaluateActivities, type EvaluateActivities } from './eval.js';
import { jobActivities, type JobActivities } from './jobs/activities.js';
import { modelActivities, type ModelActivities } from './models.js';
import { noticeActivities, type NoticeActivities } from './notices.js';
import { probeTrainActivities, type ProbeTrainActivities } from './probe-train.js';
import { runActivities, type RunActivities } from './runs/activities.js';
import { OpenRuns } from './runs/open-runs.js';
import { sweepActivities, type SweepActivities } from './sweep.js';
import { zooActivities, type ZooActivities } from './zoo.js';

export type Activities = RunActivities &
  JobActivities &
  SweepActivities &
  ProbeTrainActivities &
  ModelActivities &
  ZooActivities &
  EvaluateActivities &
  CampaignActivities &
  NoticeActivities;

/** A new worker has to replay a history within one workflow task's 10 s, on a busy host too. */
const defaultHistoryLimit = 1000;

/** Every activity takes a run's name and checked keys, and builds paths and commands from the run's folder alone. */
export function createActivities(home = new Home(), hostQueue?: string): Activities {
  const worker = { hostQueue, historyLimit: Number(process.env.LONGHAUL_HISTORY_LIMIT) || defaultHistoryLimit };
  const runs = new OpenRuns(home);
  return {
    ...runActivities(home, runs, worker),
    ...jobActivities(home, runs),
    ...sweepActivities(runs),
    ...probeTrainActivities(home, runs),
    ...modelActivities(runs),
    ...zooActivities(runs),
    ...evaluateActivities(runs),
    ...campaignActivities(home, runs),
    ...noticeActivities(runs),
  };
}
