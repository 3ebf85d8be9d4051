import { hasEnded } from '../../domain/lifecycle.js';
import { breach } from '../../domain/search/pareto/results.js';
import { plural } from '../../domain/text.js';
import type { SweepRun } from './plan-trial.js';
import { describeBreaches } from './rows.js';
import { expectedTrials, type SweepPlan } from './rules/plan.js';
import { searchTrials } from './rules/trial.js';
import { readTrials } from './trials.js';

export function howToShare({ name }: SweepRun): string {
  return `Trials run one at a time. If they write no file in common, "longhaul concurrency ${name} 4" runs more, as does "concurrency: 4" in a spec.`;
}

/** A sweep that was stopped, and then given a retry or a few more trials, completes with its search unfinished. */
export function unfinishedSearch(run: SweepRun, plan: SweepPlan): string[] {
  const { name, spec, journal } = run;
  const { phase, reason } = journal.controls();
  if (phase !== 'completed' || reason !== undefined) return [];
  const made = searchTrials(readTrials(run));
  const cap = spec.runCap && spec.runCap + plan.added.length * spec.repeats;
  const left = (expectedTrials(spec, { ...plan, cap }, run.revision > 1 ? made : undefined) ?? 0) - made.length;
  if (left <= 0 || plan.cap === cap) return [];
  return [
    `It was ended early, ${plural(left, 'trial')} short of its spec. To go on: longhaul extend ${name} --trials ${left}`,
  ];
}

/** Where no trial has kept the constraints, names the one that came nearest. */
export function nearestMiss(run: SweepRun): string[] {
  const { name, spec, journal } = run;
  if (spec.constraints === undefined || !hasEnded(journal.controls().phase)) return [];
  const completed = readTrials(run).flatMap(({ key, result }) =>
    result?.state === 'completed' ? { key, result } : [],
  );
  const [nearest] = completed.sort((one, other) => breach(one.result) - breach(other.result));
  const breaches = nearest && describeBreaches(spec, nearest.result);
  if (!breaches) return [];
  return [
    `Even the nearest, ${nearest.key}, ${breaches}. To judge the trials by other bounds: longhaul amend ${name} --set 'constraints=[...]'`,
  ];
}
