import type { Choice } from '../../spec/distributions.js';
import type { Value } from '../../values.js';
import type { FiniteDimension } from './dimension.js';
import { isNumeric, valueKey } from './value-key.js';

/** Outside a grid, a list of numbers is put in order, so that a model can tell that 64 lies between 32 and 128. */
export function choiceDimension(choice: Choice, inGrid: boolean): FiniteDimension {
  const options = distinctOptions(choice);
  const ordered = !inGrid && options.every(({ value }) => isNumeric(value));
  if (ordered) options.sort((one, other) => Number(one.value) - Number(other.value));

  const indexByKey = new Map(options.map(({ value }, index) => [valueKey(value), index]));
  const total = options.reduce((sum, { weight }) => sum + weight, 0);
  const edges = [0];
  for (const { weight } of options) edges.push(edges.at(-1)! + weight / total);

  return {
    type: ordered ? 'discrete' : 'categorical',
    size: BigInt(options.length),
    at: (index) => options[Number(index)]!.value,
    indexOf(value) {
      const index = indexByKey.get(valueKey(value));
      return index === undefined ? undefined : BigInt(index);
    },
    quantile(position) {
      let [low, high] = [0, options.length - 1];
      while (low < high) {
        const middle = Math.ceil((low + high) / 2);
        if (edges[middle]! <= position) low = middle;
        else high = middle - 1;
      }
      return options[low]!.value;
    },
    position(value) {
      const index = indexByKey.get(valueKey(value));
      return index === undefined ? undefined : (edges[index]! + edges[index + 1]!) / 2;
    },
  };
}

/** A value that is listed twice is drawn twice as often, and one with probability 0 never. */
function distinctOptions({ values, probabilities }: Choice): { value: Value; weight: number }[] {
  const options = new Map<string, { value: Value; weight: number }>();
  for (const [index, value] of values.entries()) {
    const option = options.get(valueKey(value)) ?? { value, weight: 0 };
    option.weight += probabilities?.[index] ?? 1;
    options.set(valueKey(value), option);
  }
  return [...options.values()].filter(({ weight }) => weight > 0);
}
