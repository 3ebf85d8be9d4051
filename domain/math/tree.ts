import type { Random } from './random.js';
import { mean } from './statistics.js';

export interface Example {
  inputs: readonly number[];
  output: number;
}

export type Predictor = (inputs: readonly number[]) => number;

type Test = (inputs: readonly number[]) => boolean;

const leastToSplit = 4;
const splitsTried = 24;

/** An extremely randomised regression tree: each node takes the best of a few random splits. */
export function growTree(examples: readonly Example[], isCategorical: readonly boolean[], random: Random): Predictor {
  const level = mean(examples.map(({ output }) => output));
  let best: { test?: Test; gain: number } = { gain: 1e-12 };
  for (let tried = 0; examples.length >= leastToSplit && tried < splitsTried; tried++) {
    const test = randomTest(examples, isCategorical, random);
    const gain = gainOf(test, examples, level);
    if (gain > best.gain) best = { test, gain };
  }
  const { test } = best;
  if (!test) return () => level;
  const [ifSo, ifNot] = [true, false].map((side) => {
    const part = examples.filter(({ inputs }) => test(inputs) === side);
    return growTree(part, isCategorical, random);
  }) as [Predictor, Predictor];
  return (inputs) => (test(inputs) ? ifSo(inputs) : ifNot(inputs));
}

function randomTest(examples: readonly Example[], isCategorical: readonly boolean[], random: Random): Test {
  const axis = Math.floor(random.uniform() * isCategorical.length);
  const pivot = random.pick(examples).inputs[axis]!;
  return isCategorical[axis] ? (inputs) => inputs[axis] === pivot : (inputs) => inputs[axis]! <= pivot;
}

/** How much the split lowers the sum of squared errors about `level`. */
function gainOf(test: Test, examples: readonly Example[], level: number): number {
  let count = 0;
  let excess = 0;
  for (const { inputs, output } of examples) {
    if (!test(inputs)) continue;
    count++;
    excess += output - level;
  }
  return count === examples.length ? 0 : (excess ** 2 * examples.length) / (count * (examples.length - count));
}
