import { setTimeout as sleep } from 'node:timers/promises';
import { createStoppingRule } from '../../domain/stopping/index.js';
import { readStopOrder, recordStopOrder } from '../../store/units.js';
import { curvesOf } from './curves.js';
import type { SweepRun } from './plan-trial.js';
import { isFeasible, lossOf, type Trial } from './rules/trial.js';
import type { StageCurve } from './trial-metrics.js';
import { readTrials } from './trials.js';

const fastestLookMs = 300;
/** Reading and judging take at most this share of the worker's time. */
const lookingShare = 0.1;
const slowestLookMs = 5000;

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
  const { metric, constraints, search } = run.spec;
  if (metric === undefined || search.early_terminate === undefined) return [];
  const rule = createStoppingRule(search.early_terminate, metric.summary);
  const trials = [...readTrials(run)];
  if (trials.length < 2) return [];
  const curves = await curvesOf(run).of(trials, metric);
  const all = curves.flat();
  const curvesWhere = (holds: (trial: Trial) => boolean): StageCurve[] =>
    trials.flatMap((trial, index) => (holds(trial) ? curves[index]! : []));
  const finished = curvesWhere(({ result }) => result?.state === 'completed' && isFeasible(result));
  // Whether a trial keeps the constraints is known only at its end.
  const [peers, running] = constraints ? [finished, []] : [all, curvesWhere((trial) => isUnderWay(run, trial))];

  const pruned: string[] = [];
  for (const [index, trial] of trials.entries()) {
    const own = curves[index]?.at(-1);
    if (own === undefined || !isUnderWay(run, trial)) continue;
    // A series whose name only ends as the metric's does is no stand-in, once any trial has reported the very name.
    if (!own.isExact && all.some(({ isExact }) => isExact)) continue;
    const alike = (some: StageCurve[]): Float64Array[] =>
      some.filter((other) => other !== own && other.basis === own.basis).map(({ values }) => values);
    const stop = rule.judge(own.values, alike(peers), { finished: alike(finished), running: alike(running) });
    if (stop === undefined) continue;
    const [band, value, threshold] = [stop.band, lossOf(stop.value, metric), lossOf(stop.threshold, metric)];
    const judged = search.early_terminate.type === 'forecast' ? 'forecast' : 'value';
    const shown = Number.isFinite(value) ? `${judged} ${rounded(value)}` : `${judged}, which was not finite,`;
    const reason = `${search.early_terminate.type} stopped it at band ${band}: its ${shown} was worse than the threshold ${rounded(threshold)}`;
    await recordStopOrder(run, trial.key, { state: 'pruned', reason, band, value, threshold });
    pruned.push(trial.key);
  }
  return pruned;
}

/**
 * A trial that the user has asked to have run again is left to finish: its old curve would stop it before it began. So
 * is one that confirms a point, whose mean needs every seed.
 */
function isUnderWay(run: SweepRun, { key, round, confirms, result }: Trial): boolean {
  return result === undefined && round === 1 && !confirms && readStopOrder(run, key) === undefined;
}

function rounded(value: number): number {
  return Number(value.toPrecision(10));
}
