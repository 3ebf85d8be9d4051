import { describe, expect, test } from '@jest/globals';
import { createStoppingRule } from '../../../domain/stopping/index.js';

describe('hyperband', () => {
  test.each([
    [{ max_iter: 27, s: 2 }, [3, 9]],
    [{ max_iter: 19, s: 2, min_iter: 7 }, [2, 6]],
    [{ max_iter: 5, s: 9, eta: 2 }, [1, 2]],
  ])('%j has bands %j', (settings, bands) => {
    expect(createStoppingRule({ type: 'hyperband', ...settings }).bands()).toEqual(bands);
  });

  test('bands rise from min_iter, cut to whole numbers', () => {
    const bands = createStoppingRule({ type: 'hyperband', min_iter: 1, eta: 1.5 }).bands();
    expect(bands.slice(0, 6)).toEqual([1, 2, 3, 5, 7, 11]);
  });

  const rule = createStoppingRule({ type: 'hyperband', min_iter: 2 });
  const others = [[9, 1], [9, 2, 0], [9, 3], [9, 4], [9, 5], [0]];

  test("the threshold is entry floor(n / eta) of the values at the band, the trial's own included", () => {
    expect(rule.judge([9, 3.5], others)).toEqual({ band: 2, value: 3.5, threshold: 3 });
  });

  test('a trial goes on if it ties, has reached no band, or has nobody to be compared with', () => {
    expect([rule.judge([9, 3], others), rule.judge([99], others), rule.judge([99, 99], [])]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  test('only the highest band reached counts', () => {
    expect(rule.judge([9, 9, 9, 9, 9, 9], others)).toBeUndefined();
  });

  test("a trial's best so far saves it, unless the rule is strict", () => {
    const strict = createStoppingRule({ type: 'hyperband', min_iter: 2, strict: true });
    expect(rule.judge([9, 8, 1], others)).toBeUndefined();
    expect(strict.judge([9, 8, 1], others)).toEqual({ band: 2, value: 8, threshold: 3 });
  });
});

describe('asha', () => {
  const rule = createStoppingRule({ type: 'asha', max_iter: 9 });

  test('bands stop short of max_iter', () => {
    expect(rule.bands()).toEqual([1, 3]);
  });

  test('the best third at a band go on', () => {
    const others = [[1], [3], [5], [7], [9]];
    expect(rule.judge([3], others)).toBeUndefined();
    expect(rule.judge([4], others)).toEqual({ band: 1, value: 4, threshold: 3 });
  });

  test('among fewer than eta trials, the best goes on', () => {
    expect([rule.judge([5], []), rule.judge([5], [[6]])]).toEqual([undefined, undefined]);
    expect(rule.judge([5], [[4]])).toEqual({ band: 1, value: 5, threshold: 4 });
  });

  test('trials are ranked by their best report up to the band', () => {
    expect(rule.judge([5, 1, 9], [[5, 3, 2, 0]])).toBeUndefined();
    expect(rule.judge([5, 4, 9, 0], [[5, 2, 3]])).toEqual({ band: 3, value: 4, threshold: 2 });
  });

  test('a trial that has reached max_iter is left to finish', () => {
    expect(rule.judge(Array(9).fill(5), [[1, 1, 1]])).toBeUndefined();
  });
});

describe('median', () => {
  const rule = createStoppingRule({ type: 'median', min_iter: 2 });
  const others = [[4, 2, 0], [6, 4], [8, 6], [30, 10], [0]];

  test("a trial's best is compared with the median of the others' means over as many reports", () => {
    expect(rule.judge([7, 9], others)).toEqual({ band: 2, value: 7, threshold: 6 });
    expect(rule.judge([6, 9], others)).toBeUndefined();
  });

  test('it waits for min_iter reports, and for min_trials others to get as far', () => {
    expect([rule.judge([99], others), rule.judge([99, 99, 99], others)]).toEqual([undefined, undefined]);
  });

  test('trials on the same plateau all go on', () => {
    const flat = Array(10).fill(0.1);
    expect(rule.judge(flat, [flat, flat, flat])).toBeUndefined();
  });
});
