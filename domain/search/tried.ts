import type { Params } from '../values.js';
import type { Observation } from './sampler.js';
import { valueKey } from './space/value-key.js';

/** The points of a growing history, each of which is read once. */
export class Tried {
  private readonly keys = new Set<string>();
  private count = 0;
  private lastKey = '';

  /** False if `history` is plainly not the one read so far, with more added. */
  isStartOf(history: readonly Observation[]): boolean {
    const last = history[this.count - 1];
    return this.count === 0 || (last !== undefined && valueKey(last.params) === this.lastKey);
  }

  catchUp(history: readonly Observation[]): void {
    for (; this.count < history.length; this.count++) {
      this.lastKey = valueKey(history[this.count]!.params);
      this.keys.add(this.lastKey);
    }
  }

  has(params: Params): boolean {
    return this.keys.has(valueKey(params));
  }
}
