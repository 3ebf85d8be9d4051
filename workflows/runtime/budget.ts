import { sleep } from '@temporalio/workflow';
import type { Opened } from '../../activities/runs/activities.js';
import type { Demand } from '../../domain/budget.js';
import type { Conclusion } from '../../domain/lifecycle.js';
import type { Activities } from './activities.js';

export const outOfBudget: Conclusion = {
  state: 'completed',
  reason: 'The budget has no room for more. To go on, raise it with "longhaul amend".',
};

/** Says what may start. Jobs that run past the budget are ended by whoever watches them. */
export class Budget {
  /** Its time has run out. */
  hasExpired = false;

  constructor(
    private readonly activities: Activities,
    private readonly limits: NonNullable<Opened['budget']>,
  ) {}

  admit(demand: Demand): Promise<number> {
    return this.activities.admitUnits(demand);
  }

  /** Wakes a run that would otherwise wait for a model past its time. */
  async keepTime(): Promise<void> {
    if (this.limits.msLeft === undefined) return;
    await sleep(Math.max(1, this.limits.msLeft), { summary: "The budget's time" });
    this.hasExpired = true;
  }
}
