import fc from 'fast-check';
import { numberIn } from '../../../kinds/models/rules/roster.js';
import { check, madeOf } from '../../support/values.js';

test("a model's number is the pattern's group, or else its whole match, or else none", () => {
  check(madeOf(...'ab-_.é '), fc.nat(), fc.nat(), (text, epoch, step) => {
    const stem = `${text}${epoch}${text}-step${step}${text}`;
    const patterns = ['step(\\d+)', '\\d+', 'epoch(\\d+)', '(step)', undefined];
    expect(patterns.map((pattern) => numberIn(stem, pattern))).toEqual([step, epoch, undefined, undefined, undefined]);
  });
});
