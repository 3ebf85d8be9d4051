import {
  deadlineOf,
  hardLimit,
  shareUsed,
  unitsThatFit,
  type Budget,
  type Demand,
  type Spending,
} from '../domain/budget.js';
import { UserError } from '../domain/errors.js';
import { unitOf } from '../domain/jobs/keys.js';
import type { AttemptFiles } from '../store/attempt.js';
import { liveJobs, type LiveJob } from '../store/live-jobs.js';
import type { RunFolder } from '../store/run-folder.js';
import { recordStopOrder } from '../store/units.js';
import { usageByUnit } from '../store/usage.js';

export interface BudgetSummary extends Pick<Budget, 'jobHours' | 'gpuHours' | 'until'> {
  /** Of the limit that is nearest. */
  shareUsed: number;
}

function spendingOf(run: RunFolder, jobs?: readonly LiveJob[], now = Date.now()): Spending | undefined {
  const { limits: budget } = run.spec;
  if (budget === undefined) return undefined;
  jobs ??= liveJobs(run);
  const [units, live] = [[...usageByUnit(run, jobs)], new Set(jobs.map(({ job }) => unitOf(job)))];
  return {
    budget,
    startedAt: Date.parse(run.record.createdAt),
    now,
    ended: units.flatMap(([key, usage]) => (live.has(key) ? [] : usage)),
    live: units.flatMap(([key, usage]) => (live.has(key) ? usage : [])),
  };
}

function shareOfBudget(run: RunFolder, jobs?: readonly LiveJob[]): number {
  const spending = spendingOf(run, jobs);
  return spending ? shareUsed(spending) : 0;
}

/** How many more trials, models or pairs may start. */
export function admit(run: RunFolder, demand: Demand): number {
  const spending = spendingOf(run);
  return spending ? unitsThatFit(spending, demand) : demand.wanted;
}

export function isBudgetSpent(run: RunFolder): boolean {
  return admit(run, { wanted: 1, running: 0 }) === 0;
}

export function checkBudgetLeft(run: RunFolder): void {
  if (isBudgetSpent(run))
    throw new UserError(
      `The budget of ${run.name} has no room for more. Raise it first, with: longhaul amend ${run.name} --set budget...`,
    );
}

/** A slip in the date would end a run's jobs at once, or have a new run complete with nothing done. */
export function checkUntilIsAhead({ spec }: RunFolder): void {
  const until = spec.limits?.until;
  if (until !== undefined && Date.parse(until) <= Date.now())
    throw new UserError(`budget.until is ${until}, which has passed. Give a later time, or leave it out.`);
}

/** What a new budget does to the jobs that are live, if they have used it up. */
export function budgetEffects(run: RunFolder): string[] {
  const jobs = liveJobs(run);
  const share = jobs.length > 0 ? shareOfBudget(run, jobs) : 0;
  if (share < 1) return [];
  const ended =
    share >= hardLimit
      ? 'running and queued jobs will be cancelled'
      : 'queued jobs will be cancelled, and running ones at 110%';
  return [`It has used ${Math.round(100 * share)}% of this budget, so its ${ended}.`];
}

/** Unix milliseconds, if the budget has a limit in time. */
export function budgetDeadline({ spec, record }: RunFolder): number | undefined {
  const deadline = spec.limits && deadlineOf(spec.limits, Date.parse(record.createdAt));
  return Number.isFinite(deadline) ? deadline : undefined;
}

/** Calls off what has not begun once the budget is used up, and everything at its hard limit. */
export async function enforceBudget(run: RunFolder, live: readonly AttemptFiles[]): Promise<void> {
  const share = live.length > 0 ? shareOfBudget(run) : 0;
  if (share < 1) return;
  const used = usageByUnit(run);
  for (const unit of new Set(live.map(({ key }) => unitOf(key))))
    if (share >= hardLimit || !used.get(unit)?.jobHours)
      await recordStopOrder(run, unit, { state: 'cancelled', reason: 'the budget ran out', isOverBudget: true });
}

export function summarizeBudget(run: RunFolder, jobs: readonly LiveJob[], now?: number): BudgetSummary | undefined {
  const [spending, deadline] = [spendingOf(run, jobs, now), budgetDeadline(run)];
  if (spending === undefined) return undefined;
  const { jobHours, gpuHours } = spending.budget;
  return {
    jobHours,
    gpuHours,
    until: deadline ? new Date(deadline).toISOString() : undefined,
    shareUsed: shareUsed(spending),
  };
}
