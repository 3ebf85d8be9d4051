import type { AttemptHistory } from '../../store/attempt-history.js';

/** One job's attempts, in order. */
export interface JobHistory {
  attempts: AttemptHistory[];
  /** Tells a job that early stopping cancelled from one that the user did. */
  isPruned?: boolean;
  href?: string;
}

export interface Placed extends Omit<AttemptHistory, 'state'> {
  state: AttemptHistory['state'] | 'pruned';
  slot: number;
  endedAt: number;
  href?: string;
}

/** Gives each attempt a free slot: the one that its job had before, or else the first. Slots count from 1. */
export function placeInSlots(jobs: readonly JobHistory[], now: number): Placed[] {
  const attempts = jobs.flatMap(({ attempts, isPruned, href }) =>
    attempts.map(({ state, ...rest }) => ({
      ...rest,
      href,
      state: isPruned && state === 'cancelled' ? ('pruned' as const) : state,
    })),
  );
  const freeFrom: number[] = [];
  const lastSlots = new Map<string, number>();
  return attempts
    .sort((a, b) => a.queuedAt - b.queuedAt)
    .map((attempt) => {
      const isFree = (slot: number): boolean => (freeFrom[slot] ?? 0) <= attempt.queuedAt;
      let slot = lastSlots.get(attempt.job) ?? 1;
      if (!isFree(slot)) for (slot = 1; !isFree(slot);) slot++;
      const endedAt = attempt.endedAt ?? now;
      freeFrom[slot] = endedAt;
      lastSlots.set(attempt.job, slot);
      return { ...attempt, slot, endedAt };
    });
}
