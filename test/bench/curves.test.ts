import { expect, test } from '@jest/globals';
import { measure } from '../../bench/search/curves/figures.js';
import { sweep } from '../../bench/search/curves/sweep.js';
import { Task } from '../../bench/search/curves/task.js';

const taskOf = (parameters, rows, family = 'one') =>
  new Task({ name: 'task', family, metric: { name: 'score', goal: 'maximize' }, full_training: 1n, parameters, rows });

test('a point runs the nearest row not yet run, on a log scale, and the first wins a tie', () => {
  const rows = [1, 100, 10_000].map((lr, index) => ({ params: { lr }, curve: [index] }));
  const task = taskOf({ lr: { distribution: 'log_uniform_values', min: 1, max: 10_000 } }, rows);
  const used = new Set();
  for (const lr of [20, 100, 1]) task.takeRow({ lr }, used);
  expect([...used]).toEqual([1, 0, 2]);
});

test('four workers take turns, a failure costs one, and the sweep ends with the table', () => {
  const curves = [[1, 2, 3], [0, 6], [null], [4], [5, 5, 8]];
  const values = curves.map((_, n) => BigInt(n));
  const task = taskOf(
    { n: { values } },
    curves.map((curve, n) => ({ params: { n: values[n] }, curve })),
  );
  const { regrets, history } = sweep(task, { method: 'grid' }, 0);
  // The best is 8 and the median row's is 4. After 5 turns the sweep has seen 4, and its tenth report is the 8.
  expect(regrets).toEqual([1, 0, 0]);
  expect(history.map(({ state }) => state)).toEqual(['completed', 'completed', 'failed', 'completed', 'completed']);
});

test('each family counts the same, however many tasks it has', () => {
  const tasks = ['big', 'big', 'big', 'small'].map((family) => taskOf({}, [], family));
  const { mean, error } = measure(tasks, 2, ({ table }, repeat) => [repeat + (table.family === 'big' ? 0 : 4)]);
  expect([mean, error]).toEqual([[2.5], [0.5]]);
});
