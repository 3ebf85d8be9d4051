import { controlsAfter, hasEnded, type RunEvent } from '../../../domain/lifecycle.js';
import { spaceSize } from '../../../domain/search/index.js';
import type { SweepSpec } from '../../../domain/spec/sweep.js';
import { rankingOf } from './ranking.js';
import type { SweepRules } from './tally.js';

/** A sweep's spec, as the user has changed it since. */
export interface SweepPlan {
  /** The number of the last trial to make. Absent if the sweep goes on until it is stopped. */
  cap?: number;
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
  const concurrency = spec.takesTurns ? 1 : spec.concurrency;
  const plan: SweepPlan = { cap: spec.runCap, concurrency, added: [], rules };
  let lastEnd: Extract<RunEvent, { type: 'end' }> | undefined;
  const grow = (trials: number): void => {
    if (plan.cap !== undefined) plan.cap += trials;
    // Asking for more trials overrules whatever ended the sweep early.
    if (lastEnd?.state === 'failed') rules.maxInitialFailures = 0;
    if (lastEnd?.state === 'completed' && lastEnd.trials !== undefined && metric) metric.target = undefined;
  };
  for (const event of events) {
    if (event.type === 'concurrency') plan.concurrency = event.limit;
    if (event.type === 'extend') grow(event.trials);
    if (event.type === 'add') {
      grow(spec.repeats);
      plan.added.push(event.key);
    }
    if (event.type === 'end') {
      plan.cap = event.trials ?? plan.cap;
      rules.lastEndedAt = Date.parse(event.at ?? '') || undefined;
      lastEnd = event;
    }
  }
  return plan;
}

/** How many trials the search can make before it runs out of points. */
export function trialsInSpace(spec: SweepSpec, { added }: SweepPlan): number {
  return (Number(spaceSize(spec.search) ?? Infinity) + added.length) * spec.repeats;
}

/** How many trials were asked for. An early end lowers the cap, but only for what is asked after it. */
export function plannedTrials(spec: SweepSpec, events: readonly RunEvent[]): number | undefined {
  const end = hasEnded(controlsAfter(events).phase) ? events.findLast(({ type }) => type === 'end') : undefined;
  return expectedTrials(
    spec,
    planAfter(
      spec,
      events.filter((event) => event !== end),
    ),
  );
}

/** How many trials the sweep will have, if that is known. */
export function expectedTrials(spec: SweepSpec, plan: SweepPlan): number | undefined {
  const expected = Math.min(plan.cap ?? Infinity, trialsInSpace(spec, plan));
  return Number.isFinite(expected) ? expected : undefined;
}
