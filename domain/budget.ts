import { mean, sum } from './math/statistics.js';
import { msPerHour, totalUsage, type UnitUsage, type Usage } from './usage.js';

/** What a run may use. Each limit holds by itself. */
export interface Budget extends Partial<Usage> {
  /** From the run's start. */
  seconds?: number;
  until?: string;
}

/** A job that was started within the budget may finish in this share of it. */
export const hardLimit = 1.1;

/** Where a run stands against its budget. Times are Unix milliseconds. */
export interface Spending {
  budget: Budget;
  startedAt: number;
  now: number;
  /** The trials, models or pairs that have no job live, and those that have. */
  ended: readonly UnitUsage[];
  live: readonly UnitUsage[];
}

export function deadlineOf({ seconds = Infinity, until }: Budget, startedAt: number): number {
  return Math.min(startedAt + seconds * 1000, until === undefined ? Infinity : Date.parse(until));
}

/** Of the limit that is nearest. */
export function shareUsed({ budget, startedAt, now, ended, live }: Spending): number {
  const { jobHours, gpuHours } = totalUsage([...ended, ...live]);
  const time = (now - startedAt) / Math.max(1, deadlineOf(budget, startedAt) - startedAt);
  return Math.max(time, jobHours / (budget.jobHours ?? Infinity), gpuHours / (budget.gpuHours ?? Infinity));
}

export interface Demand {
  wanted: number;
  /** How many are under way, queued or between two jobs too. */
  running: number;
  /** How many must still fit after all others. */
  reserve?: number;
}

/** How many of the `wanted` are likely to fit, if each costs what those before it did. */
export function unitsThatFit(spending: Spending, { wanted, running, reserve = 0 }: Demand): number {
  if (shareUsed(spending) >= 1) return 0;
  const { budget, startedAt, now, ended, live } = spending;
  // One that crashed at once says nothing of what the next will take.
  const typical = ended.filter(({ gotFar }) => gotFar);
  const estimate = (cost: (unit: UnitUsage) => number): number => {
    const usual = typical.length > 0 ? mean(typical.map(cost)) : 0;
    const known = [...typical.map(cost), ...live.map(cost).filter((soFar) => soFar > usual)];
    return known.length > 0 ? mean(known) : 0;
  };
  const kept = Math.min(reserve, typical.length);
  const fitIn = (limit: number | undefined, cost: (unit: UnitUsage) => number): number => {
    const each = estimate(cost);
    if (limit === undefined || each === 0) return Infinity;
    const owed = Math.max(0, running - live.length) * each + sum(live.map((unit) => Math.max(each, cost(unit))));
    return Math.floor((limit - sum(ended.map(cost)) - owed) / each) - kept;
  };
  // Its jobs may have run side by side, or with waits between them.
  const duration = estimate(({ jobHours, from, to }) => Math.max(0, Math.min(jobHours * msPerHour, to - from)));
  const rounds = 1 + Math.ceil(kept / (wanted + running));
  if (now + rounds * duration > deadlineOf(budget, startedAt)) return 0;
  const fits = Math.min(
    fitIn(budget.jobHours, ({ jobHours }) => jobHours),
    fitIn(budget.gpuHours, ({ gpuHours }) => gpuHours),
  );
  return Math.max(0, Math.min(wanted, fits));
}
