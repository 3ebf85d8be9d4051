import { sum } from '../../domain/math/statistics.js';
import { cube, integer, logUniform, overVector, uniform, type Problem } from './problem.js';

const { abs, cos, floor, log10, log2, min, PI, sin, sqrt } = Math;

/** A bowl whose axes are coupled, under noise a tenth as large as a random point's typical loss. */
const noisy: Problem = {
  ...overVector('noisy', cube(5, 0, 1), 0, (x) => {
    const offsets = x.map((value, axis) => value - 0.2 - 0.13 * axis);
    return sum(offsets.map((_, axis) => sum(offsets.slice(0, axis + 1)) ** 2));
  }),
  noise: 0.1,
};

/** Terraces, and flat beyond them, as an accuracy on a small test set is. */
const plateaus = overVector('plateaus', cube(4, 0, 1), 0, (x) => {
  const distance = sqrt(sum(x.map((value, axis) => (value - [0.7, 0.25, 0.6, 0.35][axis]!) ** 2)));
  return min(floor(40 * distance), 20) / 20;
});

/** The six-hump camel, with ten more parameters that do nothing. */
const useless = overVector('useless', cube(12, -2, 2), -1.031628453489877, (all) => {
  const [x, y] = [all[3]!, all[8]!];
  return (4 - 2.1 * x ** 2 + x ** 4 / 3) * x ** 2 + x * y + (4 * y ** 2 - 4) * y ** 2;
});

/** A rippled valley that lies along no axis, with losses that span many decades. */
const rotated = overVector('rotated', cube(6, -1, 1), 0, (x) => {
  const along = (wave: number): number =>
    sum(x.map((value, axis) => (value - 0.5 * sin(axis + 1)) * cos((PI * wave * (axis + 0.5)) / 6)));
  return sum(x.map((_, wave) => 2 ** wave * along(wave) ** 2 + 0.1 * (1 - cos(6 * along(wave))))) ** 2;
});

const conditional: Problem = {
  name: 'conditional',
  parameters: {
    optimizer: { values: ['adam', 'sgd'] },
    lr: logUniform(1e-5, 1),
    momentum: { ...uniform(0, 0.99), when: { optimizer: 'sgd' } },
    epsilon: { ...logUniform(1e-10, 1e-4), when: { optimizer: 'adam' } },
    batch: { values: [16n, 32n, 64n, 128n, 256n, 512n] },
    schedule: { values: ['constant', 'cosine', 'step'] },
    steps: { ...integer(1, 10), when: { schedule: 'step' } },
  },
  minimum: 0,
  loss({ optimizer, lr, momentum, epsilon, batch, schedule, steps }) {
    const size = log2(Number(batch) / 64);
    const rate = log10(Number(lr)) - 0.15 * size;
    const optimising =
      optimizer === 'sgd'
        ? 0.2 * (rate - log10(1 - Number(momentum)) + 0.5) ** 2 + (Number(momentum) - 0.9) ** 2
        : 0.05 + 0.1 * (rate + 3) ** 2 + 0.01 * (log10(Number(epsilon)) + 8) ** 2;
    const scheduling = schedule === 'step' ? 0.03 * abs(Number(steps) - 3) : schedule === 'cosine' ? 0.04 : 0.2;
    return optimising + scheduling + 0.02 * size ** 2;
  },
};

/** Problems that no sampler's constants were tuned on. Keep it so: they show whether the tuning carries over. */
export const heldOutProblems = [noisy, plateaus, useless, rotated, conditional];
