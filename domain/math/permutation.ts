import { Random } from './random.js';

const rounds = 6;

/**
 * A seeded shuffle of 0 to `size - 1` that is never stored. A Feistel network permutes the smallest square that holds
 * the range, and is applied again until the result falls inside it.
 */
export function permutation(size: bigint, seed: number): (index: bigint) => bigint {
  const side = 1n << BigInt(Math.ceil((size - 1n).toString(2).length / 2));
  const permuteSquare = (index: bigint): bigint => {
    let [left, right] = [index / side, index % side];
    for (let round = 0; round < rounds; round++) {
      [left, right] = [right, (left + new Random(seed, round, right).below(side)) % side];
    }
    return left * side + right;
  };
  return (index) => {
    do index = permuteSquare(index);
    while (index >= size);
    return index;
  };
}
