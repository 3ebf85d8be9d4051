import { hasStartedOver } from '../../../domain/jobs/progress.js';

/** Each attempt is its first step, its first and last loss, and how many reports it made. */
const judge = (...attempts) => {
  const all = attempts.map(([from, first, last, count = 10]) => ({ loss: { from, first, last, count } }));
  return hasStartedOver(all.at(-1), all.slice(0, -1));
};

test.each([
  ['starts from the top', true, [0, 2, 1], [0, 2.1, 0.9]],
  ['loads the same checkpoint again', true, [0, 2, 1], [5, 1.2, 1], [5, 1.1, 1]],
  ['repeats itself exactly, with no steps', true, [undefined, 2, 1], [undefined, 2, 1]],
  ['is the first', false, [0, 2, 1]],
  ['goes on', false, [0, 2, 1], [8, 1.9, 1]],
  ['goes on, but counts from zero', false, [0, 2, 1], [0, 1.1, 0.5]],
  ['prints its past again', false, [0, 2, 1], [0, 2, 0.5, 20]],
  ['has noisy values and no steps', false, [undefined, 2, 1], [undefined, 1.9, 1]],
])('an attempt that %s has started over: %s', (_, expected, ...attempts) => {
  expect(judge(...attempts)).toBe(expected);
});
