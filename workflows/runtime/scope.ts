import { CancellationScope } from '@temporalio/workflow';

/** Waits for the first of these to settle, and cancels the rest. */
export function raceAndCancel<T>(start: () => PromiseLike<T>[]): Promise<T> {
  const scope = new CancellationScope();
  return scope.run(() => Promise.race(start())).finally(() => scope.cancel());
}
