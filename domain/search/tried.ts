import { mix } from '../math/random.js';
import { isMap, type Params, type Value } from '../values.js';
import type { Observation } from './sampler.js';
import type { Space } from './space/space.js';
import { valueKey } from './space/value-key.js';

/** The points of a growing history, each of which is read once. */
export class Tried {
  private readonly byHash = new Map<number, Params[]>();
  private count = 0;
  private last: Params = {};

  constructor(private readonly space: Space) {}

  /** False if `history` is plainly not the one read so far, with more added. */
  isStartOf(history: readonly Observation[]): boolean {
    const last = history[this.count - 1];
    return this.count === 0 || (last !== undefined && isSame(last.params, this.last));
  }

  catchUp(history: readonly Observation[]): void {
    for (; this.count < history.length; this.count++) {
      this.last = history[this.count]!.params;
      const hash = hashOf(this.last);
      const alike = this.byHash.get(hash);
      if (alike) alike.push(this.last);
      else this.byHash.set(hash, [this.last]);
    }
  }

  /** Whether the point is new, and meets the requirements. Every candidate of every sampler passes through here. */
  admits(params: Params): boolean {
    const isTried = this.byHash.get(hashOf(params))?.some((other) => isSame(other, params));
    return !isTried && !this.space.unmetBy(params);
  }
}

/** Whether their keys are equal. A restart compares every point with itself, so what is identical is not printed. */
function isSame(one: Value, other: Value): boolean {
  if (one === other) return true;
  if (!isMap(one) || !isMap(other)) return valueKey(one) === valueKey(other);
  const names = Object.keys(one);
  return (
    names.length === Object.keys(other).length &&
    names.every((name) => Object.hasOwn(other, name) && isSame(one[name]!, other[name]!))
  );
}

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

/** Equal for values with equal keys. Printing every float of a long history, as a key does, would slow a restart. */
function hashOf(value: Value): number {
  if (typeof value === 'number' || typeof value === 'bigint') {
    float[0] = Number(value) || 0;
    return mix(mix(halves[0]!) + halves[1]!);
  }
  let hash = 0;
  if (isMap(value)) {
    for (const name of Object.keys(value)) hash ^= mix(hashOf(name) + hashOf(value[name]!));
    return hash;
  }
  const text = typeof value === 'string' ? value : valueKey(value);
  for (let index = 0; index < text.length; index++) hash = mix(hash + text.charCodeAt(index));
  return hash;
}
