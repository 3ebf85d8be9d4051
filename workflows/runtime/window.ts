import { condition } from '@temporalio/workflow';
import type { Run } from './run.js';

export interface Window<Item> {
  /** How many items may be under way at once. */
  size: number;
  /** Those that were under way before this execution began. */
  running: readonly Item[];
  /** Those that are due to start, in order. More may be added at any time. */
  waiting: Item[];
  work(item: Item): Promise<void>;
  /** Whether any more will come to wait. */
  expectsMore(): boolean;
  /** Makes up to `room` more wait, when none does. */
  refill?(room: number): Promise<void>;
  /** Whether now is a good moment to start some. */
  isReady(): boolean;
  /** How many more the budget must have room for, after all of these. */
  reserve?: number;
  report(running: number): void;
}

/** A sliding window: starts an item whenever one ends, until there are no more, or the run or its budget says so. */
export async function slide<Item>(run: Run, window: Window<Item>): Promise<{ isOutOfBudget: boolean }> {
  const { size, waiting, reserve } = window;
  let [started, ended] = [0, 0];
  /** How many had ended when the budget last said no. The next to end may have cost less than was thought. */
  let refusedAt: number | undefined;
  const start = (item: Item): void => {
    started++;
    run.inBackground(window.work(item).then(() => ended++));
  };
  const room = (): number => size - (started - ended);
  const hasWork = (): boolean => run.phase !== 'stopping' && (waiting.length > 0 || window.expectsMore());
  const isRefused = (): boolean => refusedAt === ended || run.budget?.hasExpired === true;
  const canStart = (): boolean =>
    run.phase === 'running' && room() > 0 && hasWork() && !isRefused() && window.isReady();
  const isOver = (): boolean => started === ended && (!hasWork() || isRefused());

  window.running.forEach(start);
  for (window.report(started); !isOver(); window.report(started - ended)) {
    const endedBefore = ended;
    await condition(() => canStart() || ended > endedBefore || isOver());
    if (!canStart()) continue;
    const askedAt = ended;
    const admitted = run.budget
      ? await run.budget.admit({ wanted: room(), running: started - ended, reserve })
      : Infinity;
    if (admitted === 0) refusedAt = askedAt;
    else if (waiting.length === 0) await window.refill?.(Math.min(admitted, room()));
    waiting.splice(0, Math.min(admitted, room())).forEach(start);
  }
  return { isOutOfBudget: hasWork() };
}
