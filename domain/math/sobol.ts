import { mix, Random } from './random.js';
import { joeKuo } from './sobol-table.js';

const bits = 32;

/** Points of the Sobol sequence by index, in Gray-code order, with each coordinate as a 32-bit fraction. */
export function sobolWords(dimensions: number): (index: number) => number[] {
  const directions = joeKuo.slice(0, dimensions).map(directionNumbers);
  return (index) => {
    const gray = index ^ (index >>> 1);
    return directions.map((numbers) => numbers.reduce((word, number, bit) => word ^ ((gray >>> bit) & 1 && number), 0));
  };
}

/** The sequence in the unit cube, scrambled by `seed`. Dimensions beyond the table's are drawn independently. */
export function scrambledSobol(dimensions: number, seed: number): (index: number) => number[] {
  const wordsAt = sobolWords(dimensions);
  const keys = new Random(seed, 'scramble').uniforms(dimensions).map((unit) => (unit * 2 ** bits) | 0);
  return (index) => {
    const units = wordsAt(index).map((word, axis) => (scramble(word, keys[axis]!) + 0.5) / 2 ** bits);
    return [...units, ...new Random(seed, 'padding', index).uniforms(dimensions - units.length)];
  };
}

/** Owen's nested scrambling: whether a bit flips depends on those above it, which keeps the points evenly spread. */
function scramble(word: number, key: number): number {
  let flips = 0;
  for (let bit = bits - 1, above = 1; bit >= 0; above = 2 * above + ((word >>> bit) & 1), bit--) {
    flips |= (mix(mix(above) ^ key) & 1) << bit;
  }
  return (word ^ flips) >>> 0;
}

function directionNumbers([polynomial = 1, ...first]: readonly number[]): number[] {
  const degree = first.length;
  const numbers = first.map((odd, bit) => odd << (bits - 1 - bit));
  for (let bit = degree; bit < bits; bit++) {
    let number = degree === 0 ? 1 << (bits - 1 - bit) : numbers[bit - degree]! >>> degree;
    for (let back = 1; back <= degree; back++) {
      if ((polynomial >>> (degree - back)) & 1) number ^= numbers[bit - back]!;
    }
    numbers.push(number);
  }
  return numbers;
}
