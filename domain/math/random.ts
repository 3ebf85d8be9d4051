import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

const { imul } = Math;

/** MurmurHash3's finaliser: each bit of the input changes about half of the output's. */
export function mix(word: number): number {
  word = imul(word ^ (word >>> 16), 0x85ebca6b);
  word = imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** A stream of random numbers that its labels alone decide, so that no generator's state has to be stored. */
export class Random {
  private readonly generator: RandomGenerator;

  constructor(...labels: (string | number | bigint)[]) {
    const text = labels.join(' ');
    const state = [1, 2, 3, 4].map((lane) => {
      let word = mix(lane);
      for (let index = 0; index < text.length; index++) word = mix(word + text.charCodeAt(index));
      return word;
    });
    this.generator = xoroshiro128plusFromState(state);
  }

  /** In [0, 1). */
  uniform(): number {
    return uniformFloat64(this.generator);
  }

  uniforms(count: number): number[] {
    return Array.from({ length: count }, () => this.uniform());
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  below(bound: bigint): bigint {
    return uniformBigInt(this.generator, 0n, bound - 1n);
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.uniform() * items.length)]!;
  }
}
