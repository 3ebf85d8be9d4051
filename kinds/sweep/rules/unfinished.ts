import { groupBy } from '../../../domain/collections.js';
import { trialKey, trialNumber } from '../../../domain/jobs/keys.js';

/** A trial with no result, and the number of the stage that it goes on from. */
export interface Unfinished {
  key: string;
  round: number;
  stage: number;
}

/** Trials by their numbers alone, so that a hundred thousand fit in one of Temporal's payloads. */
export type Packed = { round: number; stage: number; numbers: number[] }[];

export function pack(trials: readonly Unfinished[]): Packed {
  return groupBy(trials, ({ round, stage }) => `${round} ${stage}`).map((alike) => {
    const [{ round, stage }] = alike as [Unfinished];
    return { round, stage, numbers: alike.map(({ key }) => trialNumber(key)) };
  });
}

export function unpack(packed: Packed): Unfinished[] {
  return packed
    .flatMap(({ round, stage, numbers }) => numbers.map((number) => ({ number, round, stage })))
    .sort((a, b) => a.number - b.number)
    .map(({ number, round, stage }) => ({ key: trialKey(number), round, stage }));
}
