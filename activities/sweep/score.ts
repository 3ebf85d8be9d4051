import type { Verdict } from '../../domain/jobs/verdict.js';
import { lastValues, meanStats, type Stats } from '../../domain/metrics/stats.js';
import type { Stage } from '../../domain/spec/stages.js';
import { itemKeys, stageKey } from '../../domain/sweep/stage-keys.js';
import { toScore, type Score } from '../../domain/sweep/tally.js';
import { scoreOf, type TrialResult } from '../../domain/sweep/trial.js';
import { nearestWord } from '../../domain/text.js';
import { readItems, readValues, recordResult } from '../../store/trials.js';
import { explainFailure, latestVerdict, readStopOrder } from '../../store/units.js';
import { noSuchJob } from '../jobs/plan.js';
import { matchItems, mostItems } from './fan-out.js';
import type { SweepRun } from './plan-trial.js';

/** One round of a trial. The round keeps a late copy of this activity from scoring the next. */
export interface TrialRef {
  key: string;
  round: number;
}

type Shortfall = Pick<TrialResult, 'state' | 'reason' | 'blameless' | 'job'>;

/** Records the result of a trial that has no more jobs to run. */
export async function scoreTrial(run: SweepRun, { key, round }: TrialRef): Promise<Score> {
  if (readValues(run, key) === undefined || !Number.isSafeInteger(round)) throw noSuchJob(run);
  const stats: Stats = {};
  const verdicts: Verdict[] = [];
  let shortfall: Shortfall | undefined;
  for (const stage of run.spec.stages) {
    const own = stageKey(key, stage);
    const keys = stage.forEach === undefined ? [own] : itemKeys(own, readItems(run, own)?.length ?? 0);
    const jobs = keys.map((key) => ({ key, verdict: latestVerdict(run, key) }));
    const ended = jobs.flatMap(({ verdict }) => verdict ?? []);
    const succeeded = ended.filter(({ outcome }) => outcome === 'succeeded');
    Object.assign(
      stats,
      stage.forEach === undefined ? ended[0]?.metrics : meanStats(succeeded.map(({ metrics }) => metrics)),
    );
    for (const verdict of ended) verdicts.push(verdict);
    shortfall = keys.length === 0 ? await explainNoItems(run, own, stage) : stageShortfall(run, stage, jobs);
    if (shortfall) break;
  }

  const { metric } = run.spec;
  const stat = metric && Object.hasOwn(stats, metric.name) ? stats[metric.name] : undefined;
  if (metric && !stat)
    shortfall ??= {
      state: 'failed',
      reason: neverReported(metric.name, Object.keys(stats)),
      job: run.jobKeys(key).at(-1),
    };
  const result = await recordResult(run, key, round, {
    state: 'completed',
    ...shortfall,
    value: metric && stat && scoreOf(stat, metric),
    stat,
    metrics: lastValues(stats),
    startedAt: run.attempts(stageKey(key, run.spec.stages[0] ?? {}))[0]?.verdict()?.startedAt,
    endedAt: verdicts.reduce((latest, { endedAt }) => Math.max(latest, endedAt), 0) || Date.now(),
  });
  return toScore(key, result);
}

function stageShortfall(
  run: SweepRun,
  stage: Stage,
  jobs: { key: string; verdict?: Verdict }[],
): Shortfall | undefined {
  const unfinished = jobs.find(({ verdict }) => verdict === undefined || verdict.outcome === 'cancelled');
  if (unfinished) return calledOff(run, unfinished.key);
  const failed = jobs.filter(({ verdict }) => verdict?.outcome !== 'succeeded');
  const [first] = failed;
  if (first === undefined || failed.length <= stage.allowFailures) return undefined;

  const count = stage.forEach === undefined ? '' : `: ${failed.length} of ${jobs.length} items failed, and the first`;
  const subject = stage.name === undefined ? '' : `${stage.name}${count} `;
  const blameless = failed.every(({ verdict }) => verdict?.outcome !== 'failed' && verdict?.outcome !== 'timed-out');
  return {
    state: 'failed',
    reason: subject + explainFailure(run, first.key),
    job: first.key,
    blameless: blameless || undefined,
  };
}

async function explainNoItems(run: SweepRun, key: string, { name, forEach }: Stage): Promise<Shortfall> {
  const matches = (await matchItems(run, key)).length;
  if (matches > 0 && matches <= mostItems) return calledOff(run, key);
  const found = matches === 0 ? 'nothing' : `more than ${mostItems} paths`;
  return { state: 'failed', reason: `${name}: for_each "${forEach}" matched ${found} in \${trial_dir}` };
}

function calledOff(run: SweepRun, key: string): Shortfall {
  const { state, reason } = readStopOrder(run, key) ?? { state: 'cancelled', reason: 'the run ended first' };
  return { state, reason };
}

function neverReported(name: string, reported: string[]): string {
  if (reported.length === 0)
    return `never reported ${name}, or any other metric: print ${name}=VALUE, or append to $LONGHAUL_METRICS`;
  const nearest = nearestWord(name, reported);
  const listed = reported.slice(0, 50).join(', ') + (reported.length > 50 ? ', ...' : '');
  return `never reported ${name}; it reported ${listed}${nearest === undefined ? '' : ` (should metric.name be ${nearest}?)`}`;
}
