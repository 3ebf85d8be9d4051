import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Metric } from '../../domain/spec/sweep.js';
import { createStoppingRule } from '../../domain/stopping/index.js';
import { perRun } from '../../store/run-folder.js';
import { readStopOrder, recordStopOrder } from '../../store/units.js';
import type { SweepRun } from './plan-trial.js';
import { lossOf, type Trial } from './rules/trial.js';
import { TrialMetrics, type StageCurve } from './trial-metrics.js';
import { readTrials } from './trials.js';

const fastestLookMs = 300;
/** Reading and judging take at most this share of the worker's time. */
const lookingShare = 0.1;
const slowestLookMs = 5000;

/** Every trial's curves, as losses. A finished trial's are read once. */
class Curves {
  readonly serial = pLimit(1);
  private readonly known = new Map<string, { round: number; curves: StageCurve[]; following?: TrialMetrics }>();

  constructor(private readonly run: SweepRun) {}

  async of({ key, round, result }: Trial, metric: Metric): Promise<StageCurve[]> {
    const earlier = this.known.get(key);
    const isCurrent = earlier?.round === round;
    if (isCurrent && earlier.following === undefined) return earlier.curves;
    const curve = (value: number): number => (Number.isFinite(value) ? lossOf(value, metric) : Infinity);
    const metrics = (isCurrent && earlier.following) || new TrialMetrics(this.run, key, { curve });
    const { curves } = await metrics.progress();
    this.known.set(key, { round, curves, following: result ? undefined : metrics });
    return curves;
  }
}

const curvesOf = perRun((run: SweepRun) => new Curves(run));

/** Waits until the sweep's rule gives some trials up, records why, and returns their keys. */
export async function pruneTrials(run: SweepRun, signal: AbortSignal): Promise<string[]> {
  for (;;) {
    const began = Date.now();
    const pruned = await curvesOf(run).serial(() => pruneOnce(run));
    if (pruned.length > 0) return pruned;
    await sleep(Math.min(slowestLookMs, Math.max(fastestLookMs, (Date.now() - began) / lookingShare)), undefined, {
      signal,
    });
  }
}

async function pruneOnce(run: SweepRun): Promise<string[]> {
  const { metric, search } = run.spec;
  if (metric === undefined || search.early_terminate === undefined) return [];
  const rule = createStoppingRule(search.early_terminate);
  const trials = [...readTrials(run)];
  if (trials.length < 2) return [];
  const curves: StageCurve[][] = [];
  for (const trial of trials) curves.push(await curvesOf(run).of(trial, metric));
  const all = curves.flat();

  const pruned: string[] = [];
  for (const [index, trial] of trials.entries()) {
    const own = curves[index]?.at(-1);
    if (own === undefined || !isUnderWay(run, trial)) continue;
    // A series whose name only ends as the metric's does is no stand-in, once any trial has reported the very name.
    if (!own.isExact && all.some(({ isExact }) => isExact)) continue;
    const alike = all.filter((other) => other !== own && other.basis === own.basis);
    const stop = rule.judge(
      own.values,
      alike.map(({ values }) => values),
    );
    if (stop === undefined) continue;
    const [band, value, threshold] = [stop.band, lossOf(stop.value, metric), lossOf(stop.threshold, metric)];
    const shown = Number.isFinite(value) ? `value ${value}` : 'value, which was not finite,';
    const reason = `${search.early_terminate.type} stopped it at band ${band}: its ${shown} was worse than the threshold ${threshold}`;
    await recordStopOrder(run, trial.key, { state: 'pruned', reason, band, value, threshold });
    pruned.push(trial.key);
  }
  return pruned;
}

/** A trial that the user has asked to have run again is left to finish: its old curve would stop it before it began. */
function isUnderWay(run: SweepRun, { key, round, result }: Trial): boolean {
  return result === undefined && round === 1 && readStopOrder(run, key) === undefined;
}
