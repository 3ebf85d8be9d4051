import { amends, chosenConcurrency, type RunEvent } from '../../../domain/lifecycle.js';
import { pointsInSpace, spaceSize } from '../../../domain/search/index.js';
import type { SweepSpec } from '../../../domain/spec/sweep.js';
import { rankingOf } from './ranking.js';
import type { SweepRules } from './tally.js';
import type { Trial } from './trial.js';

/** A sweep's spec, as the user has changed it since. */
export interface SweepPlan {
  /** The number of the last trial to make. Absent if the sweep goes on until it is stopped. */
  cap?: number;
  /** The cap as it was last asked for. An early end lowers `cap`, but not this. */
  asked?: number;
  concurrency?: number;
  /** The keys of the points that users added, in order. */
  added: string[];
  rules: SweepRules;
}

export function planAfter(spec: SweepSpec, events: readonly (RunEvent & { at?: string })[]): SweepPlan {
  const { maxInitialFailures, maxFailuresInARow } = spec;
  const ranking = rankingOf(spec);
  const metric = ranking && { ...ranking, target: spec.metric?.target };
  const rules: SweepRules = { metric, maxInitialFailures, maxFailuresInARow };
  const concurrency = chosenConcurrency(events) ?? (spec.takesTurns ? 1 : spec.concurrency);
  const plan: SweepPlan = { cap: spec.runCap, asked: spec.runCap, concurrency, added: [], rules };
  let lastEnd: Extract<RunEvent, { type: 'end' }> | undefined;
  /** The cap, but for an early end. */
  let granted = plan.cap;
  /** What takes the search up again after that end: a new metric too, if it was the target that ended it. */
  let resumedBy = keysOfMoreSearch;
  const overruleFailures = (): void => {
    if (lastEnd?.state === 'failed') rules.maxInitialFailures = 0;
  };
  const grow = (trials: number): void => {
    if (plan.cap !== undefined) plan.cap += trials;
    if (granted !== undefined) granted = Math.max(granted, plan.cap ?? 0);
    // Asking for more trials overrules whatever ended the sweep early.
    overruleFailures();
    if (lastEnd?.state === 'completed' && lastEnd.trials !== undefined && metric) metric.target = undefined;
  };
  for (const event of events) {
    if (event.type === 'extend') {
      grow(event.trials);
      plan.asked = plan.cap;
    }
    if (event.type === 'add') {
      grow(spec.repeats);
      plan.asked &&= plan.asked + spec.repeats;
      plan.added.push(event.key);
    }
    if (amends(event, 'run_cap')) granted = spec.runCap && spec.runCap + plan.added.length * spec.repeats;
    if (amends(event, 'metric', 'metrics') && metric) metric.target = spec.metric?.target;
    if (amends(event, ...spaceKeys)) overruleFailures();
    if (amends(event, ...resumedBy) && (event.goesOn || event.changed.includes('run_cap')))
      plan.asked = plan.cap = granted;
    if (event.type === 'end') {
      if (event.trials !== undefined) {
        plan.cap = event.trials;
        resumedBy = [...keysOfMoreSearch, ...(event.state === 'completed' ? ['metric', 'metrics'] : [])];
      }
      rules.lastEndedAt = Date.parse(event.at ?? '') || undefined;
      lastEnd = event;
    }
  }
  return plan;
}

/** The keys of a spec that say which points there are. */
export const spaceKeys = ['parameters', 'require', 'initial', 'method'];
export const keysOfMoreSearch = [...spaceKeys, 'run_cap', 'budget'];

/** How many trials the search can make before it runs out of points. `made` counts if the space may have changed since. */
export function trialsInSpace(spec: SweepSpec, { added }: SweepPlan, made?: readonly Trial[]): number {
  const size = Number(spaceSize(spec.search) ?? Infinity);
  if (made === undefined || size === Infinity) return (size + added.length) * spec.repeats;
  const points = made.filter(({ repeat }) => repeat === 0);
  const toCome = added.length - points.filter((trial) => trial.added !== undefined).length;
  return (
    (points.length +
      toCome +
      size -
      pointsInSpace(
        spec.search,
        points.map(({ params }) => params),
      )) *
    spec.repeats
  );
}

/** How many trials the sweep will have, if that is known. */
export function expectedTrials(spec: SweepSpec, plan: SweepPlan, made?: readonly Trial[]): number | undefined {
  const expected = Math.min(plan.cap ?? Infinity, trialsInSpace(spec, plan, made));
  return Number.isFinite(expected) ? expected : undefined;
}
