import { Random } from '../math/random.js';
import { mean, sum, variance } from '../math/statistics.js';
import { growTree, type Example, type Predictor } from '../math/tree.js';
import type { SearchSpec } from '../spec/search.js';
import { evidenceReader, positionReader, thin } from './evidence.js';
import type { Observation } from './sampler.js';
import { Space } from './space/space.js';

export interface Importance {
  name: string;
  share: number;
}

const leastTrials = 10;
const mostTrials = 300;
/** Few trials get many trees and many trials few, at about the same cost. */
const trialsTimesTrees = 4000;
/** The share of the variance that the trees must explain in trials that they have not seen. */
const leastExplained = 0.15;

/**
 * Each parameter's share of the effect on the loss, largest first: how much worse a forest predicts the ranks of trials
 * that it has not seen once that parameter is shuffled. Empty if the forest cannot predict them anyway.
 */
export function parameterImportance(spec: SearchSpec, history: readonly Observation[]): Importance[] {
  const space = new Space(spec);
  const random = new Random('importance');
  const examples = examplesFrom(space, history, random);
  if (examples.length < leastTrials || space.axes.length === 0) return [];

  const isCategorical = space.axes.map(({ dimension }) => dimension.type === 'categorical');
  const forest = Array.from({ length: Math.ceil(trialsTimesTrees / examples.length) }, () => {
    const seen = new Set(examples.filter(() => random.uniform() < 0.7));
    return { seen, predict: growTree([...seen], isCategorical, random) };
  });
  const judges = examples.map((example) => forest.filter(({ seen }) => !seen.has(example)).map((tree) => tree.predict));
  const errorWith = (inputsOf: (example: Example) => readonly number[]): number =>
    mean(examples.flatMap((example, index) => squaredError(judges[index]!, inputsOf(example), example.output)));

  const error = errorWith(({ inputs }) => inputs);
  if (error >= (1 - leastExplained) * variance(examples.map(({ output }) => output))) return [];
  const repeats = Math.ceil(mostTrials / examples.length / 2);
  const harms = space.axes.map((_, axis) => {
    const shuffled = ({ inputs }: Example): number[] => inputs.with(axis, random.pick(examples).inputs[axis]!);
    return Math.max(0, mean(Array.from({ length: repeats }, () => errorWith(shuffled))) - error);
  });
  const total = sum(harms);
  if (total === 0) return [];
  const shares = space.axes.map(({ name }, axis) => ({ name, share: harms[axis]! / total }));
  return shares.sort((one, other) => other.share - one.share);
}

/** Empty if there is no tree to ask. */
function squaredError(trees: readonly Predictor[], inputs: readonly number[], output: number): number[] {
  return trees.length === 0 ? [] : [(mean(trees.map((predict) => predict(inputs))) - output) ** 2];
}

/** Ranks stand in for losses, so that a wild one counts no more than another, and failures can rank last. */
function examplesFrom(space: Space, history: readonly Observation[], random: Random): Example[] {
  const ended = history.filter(({ state }) => state !== 'running' && state !== 'lost');
  const { results, failures } = evidenceReader(positionReader(space))(thin(ended, mostTrials));
  const trials = [...results, ...failures.map((position) => ({ position, loss: Infinity }))];
  const losses = [...Float64Array.from(trials, ({ loss }) => loss).sort()];
  return trials.map(({ position, loss }) => ({
    // An axis that is off gets a random value, or it would take the credit for the parameter that switched it off.
    inputs: position.map((x, axis) => (Number.isNaN(x) ? randomCoordinate(space, axis, random) : x)),
    output: (losses.indexOf(loss) + losses.lastIndexOf(loss)) / 2,
  }));
}

function randomCoordinate(space: Space, axis: number, random: Random): number {
  const { dimension } = space.axes[axis]!;
  return dimension.position(dimension.quantile(random.uniform())) ?? 0;
}
