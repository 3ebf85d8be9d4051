import { statSync } from 'node:fs';
import { unitOf } from '../../domain/jobs/keys.js';
import type { AttemptFiles } from '../../store/attempt.js';
import { perRun } from '../../store/run-folder.js';
import { recordStopOrder } from '../../store/units.js';
import type { SweepRun } from './plan-trial.js';
import { stageKey } from './rules/stage-keys.js';
import { TrialMetrics } from './trial-metrics.js';
import { readTrials } from './trials.js';

/** All trials run one script, so a few tell as much as all. */
const mostFollowed = 4;
/** A longer log is left to be read once, when its job ends. */
const mostLogBytes = 32 * 1024 * 1024;

interface Followed {
  metrics: TrialMetrics;
  /** It was so at the last look too, so it is not the instant before a series of the very name appears. */
  wasAmbiguous: boolean;
}

const stateOf = perRun(() => ({ isSettled: false, followed: new Map<string, Followed>() }));

/** Until a trial has been scored, fails any whose metric could mean several series, and those that wait to start. */
export async function stopIfAmbiguous(run: SweepRun, live: readonly AttemptFiles[]): Promise<void> {
  const [state, { metric, stages }] = [stateOf(run), run.spec];
  if (metric === undefined || state.isSettled) return;
  const trials = readTrials(run);
  state.isSettled = trials.some(({ result }) => result?.state === 'completed');

  // A later stage may yet report the very name.
  const inLastStage = live
    .filter(({ key }) => key === stageKey(unitOf(key), stages.at(-1) ?? {}))
    .slice(0, mostFollowed)
    .filter(({ log }) => (statSync(log, { throwIfNoEntry: false })?.size ?? 0) <= mostLogBytes);
  const known = state.followed;
  state.followed = new Map();
  let culprit = trials.find(({ result }) => result?.isAmbiguous)?.key;
  for (const { id, key } of state.isSettled ? [] : inLastStage) {
    const { metrics, wasAmbiguous } = known.get(id) ?? { metrics: new TrialMetrics(run, unitOf(key)) };
    const reason = await metrics.ambiguity(metric);
    state.followed.set(id, { metrics, wasAmbiguous: reason !== undefined });
    if (reason === undefined || !wasAmbiguous) continue;
    await recordStopOrder(run, (culprit = unitOf(key)), { state: 'failed', reason, isAmbiguous: true });
  }
  if (culprit === undefined) return;

  const reason = `was not started, since ${culprit} showed that metric.name is ambiguous`;
  for (const files of live.filter((files) => files.attempt === 1 && files.claim() === undefined))
    await recordStopOrder(run, unitOf(files.key), { state: 'failed', reason, isAmbiguous: true });
}
