import { mean, sum } from '../../domain/math/statistics.js';
import { cube, integer, logUniform, overVector, uniform, type Problem } from './problem.js';

const { cos, E, exp, log, log10, min, PI, sqrt } = Math;

const branin = overVector('branin', [uniform(-5, 10), uniform(0, 15)], 5 / (4 * PI), ([x = 0, y = 0]) => {
  return (y - (5.1 * x ** 2) / (4 * PI ** 2) + (5 * x) / PI - 6) ** 2 + 10 * (1 - 1 / (8 * PI)) * cos(x) + 10;
});

function hartmann(steepness: number[][], centres: number[][]): (x: number[]) => number {
  const well = (x: number[], index: number): number =>
    exp(-sum(x.map((value, axis) => steepness[index]![axis]! * (value - centres[index]![axis]! / 1e4) ** 2)));
  return (x) => -sum([1, 1.2, 3, 3.2].map((depth, index) => depth * well(x, index)));
}

// prettier-ignore
const hartmann3 = overVector('hartmann3', cube(3, 0, 1), -3.862779787332663, hartmann(
  [[3, 10, 30], [0.1, 10, 35], [3, 10, 30], [0.1, 10, 35]],
  [[3689, 1170, 2673], [4699, 4387, 7470], [1091, 8732, 5547], [381, 5743, 8828]],
));

// prettier-ignore
const hartmann6 = overVector('hartmann6', cube(6, 0, 1), -3.322368011415515, hartmann(
  [[10, 3, 17, 3.5, 1.7, 8], [0.05, 10, 17, 0.1, 8, 14], [3, 3.5, 1.7, 10, 17, 8], [17, 8, 0.05, 10, 0.1, 14]],
  [[1312, 1696, 5569, 124, 8283, 5886], [2329, 4135, 8307, 3736, 1004, 9991],
   [2348, 1451, 3522, 2883, 3047, 6650], [4047, 8828, 8732, 5743, 1091, 381]],
));

const rosenbrock4 = overVector('rosenbrock4', cube(4, -2.048, 2.048), 0, (x) =>
  sum(x.slice(1).map((next, axis) => 100 * (next - x[axis]! ** 2) ** 2 + (1 - x[axis]!) ** 2)),
);

const ackley5 = overVector('ackley5', cube(5, -10, 30), 0, (x) => {
  const radius = sqrt(mean(x.map((value) => value ** 2)));
  return 20 + E - 20 * exp(-0.2 * radius) - exp(mean(x.map((value) => cos(2 * PI * value))));
});

const styblinski5 = overVector('styblinski5', cube(5, -5, 5), 5 * -39.16616570377141, (x) =>
  sum(x.map((value) => (value ** 4 - 16 * value ** 2 + 5 * value) / 2)),
);

const learningRateWindows = {
  adam: { centre: -3, width: 1, base: 0.03 },
  sgd: { centre: -1, width: 0.5, base: 0 },
  rmsprop: { centre: -3.5, width: 0.8, base: 0.06 },
};

/** The best optimiser has the narrowest window of good learning rates. */
const mlp: Problem = {
  name: 'mlp',
  parameters: {
    lr: logUniform(1e-5, 1),
    wd: logUniform(1e-6, 0.1),
    layers: integer(1, 8),
    dropout: uniform(0, 0.6),
    optimizer: { values: Object.keys(learningRateWindows) },
  },
  minimum: 0.1,
  loss({ lr, wd, layers, dropout, optimizer }) {
    const { centre, width, base } = learningRateWindows[optimizer as keyof typeof learningRateWindows];
    const depth = Number(layers);
    const miss = log10(Number(lr)) - (centre - 0.1 * (depth - 4));
    const rates = 0.5 * (1 - exp(-(miss ** 2) / (2 * width ** 2))) + 0.02 * (log10(Number(wd)) + 4 + 0.5 * miss) ** 2;
    return 0.1 + base + rates + 0.01 * (depth - 4) ** 2 + 0.5 * (Number(dropout) - 0.05 * depth) ** 2;
  },
};

const cliffEdges = {
  adamw: { edge: -2.5, base: 0.04 },
  lion: { edge: -3.3, base: 0 },
  sgd: { edge: -1.5, base: 0.25 },
};

/** The best learning rate is 0.2 decades below one that diverges. */
export const cliff: Problem = {
  name: 'cliff',
  parameters: {
    lr: logUniform(1e-5, 0.1),
    wd: logUniform(1e-4, 1),
    layers: integer(2, 24),
    warmup: uniform(0, 0.3),
    optimizer: { values: Object.keys(cliffEdges) },
  },
  minimum: 2,
  loss({ lr, wd, layers, warmup, optimizer }) {
    const { edge, base } = cliffEdges[optimizer as keyof typeof cliffEdges];
    const depth = Number(layers) / 12;
    const gap = edge - 0.5 * log10(depth) + 4 * (min(Number(warmup), 0.1) - 0.1) - log10(Number(lr));
    if (gap < 0) return NaN;
    const rates = 0.4 * log(1 + (gap - 0.2) ** 2) + 0.05 * (log10(Number(wd)) + 1.2 - gap) ** 2;
    return 2 + base + rates + 0.15 * log(depth) ** 2 + 5 * (Number(warmup) - 0.1) ** 2;
  },
};

/** The problems that the peers were measured on. */
export const standardProblems = [branin, hartmann3, hartmann6, rosenbrock4, ackley5, styblinski5, mlp, cliff];
