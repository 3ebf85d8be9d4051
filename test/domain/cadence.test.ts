import { expect, test } from '@jest/globals';
import { cronExpressions } from '../../domain/cadence.js';

test.each([
  ['0 6 1 * 1', ['0 6 * * 1', '0 6 1 * *']],
  ['TZ=Asia/Tokyo 0 6 1,15 * mon-fri 2030', ['TZ=Asia/Tokyo 0 6 * * mon-fri 2030', 'TZ=Asia/Tokyo 0 6 1,15 * * 2030']],
  ['30 0 6 1 * 1 *', ['30 0 6 * * 1 *', '30 0 6 1 * * *']],
])('%j ticks on its days and on its weekdays', (line, expressions) => {
  expect(cronExpressions(line)).toEqual(expressions);
});

test.each(['0 6 * * 1', '0 6 1 * *', '0 6 */2 * 1', 'CRON_TZ=UTC @daily'])('%j needs no second line', (line) => {
  expect(cronExpressions(line)).toEqual([line]);
});
