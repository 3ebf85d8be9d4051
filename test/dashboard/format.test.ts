import fc from 'fast-check';
import { formatNumber, formatTick, formatValue, shortenApart } from '../../dashboard/format.js';
import { formatPercent } from '../../domain/format.js';
import { check } from '../support/values.js';

test('names that differ still do when they are shortened, wherever they differ', () => {
  const part = fc.stringMatching(/^[a-z_]{0,40}$/);
  check(
    part,
    part,
    fc.uniqueArray(fc.nat(999), { minLength: 2 }),
    fc.integer({ min: 8, max: 20 }),
    (a, b, ns, most) => {
      const names = ns.map((n) => `${a}${String(n).padStart(3, '0')}${b}`);
      const short = names.map(shortenApart(names, most));
      expect(new Set(short).size).toBe(names.length);
      expect(short.filter(({ length }) => length > most)).toEqual([]);
    },
  );
  const epochs = ['checkpoint_epoch_001', 'checkpoint_epoch_005'];
  expect(epochs.map(shortenApart(epochs, 14))).toEqual(['chec…epoch_001', 'chec…epoch_005']);
});

test('rounding makes nothing perfect, and nothing nil', () => {
  const shares = [0, 0.0004, 0.004, 0.5, 0.998, 0.9996, 1];
  expect(shares.map(formatPercent)).toEqual(['0%', '<0.1%', '0.4%', '50%', '99.8%', '>99.9%', '100%']);
  expect([formatNumber(0.999998), formatNumber(99.9998), formatValue(0.0099996)]).toEqual([
    '0.999998',
    '99.9998',
    '0.0099996',
  ]);
  expect([0.912341, 0.1 + 0.2, 2e6].map(formatTick)).toEqual(['0.912341', '0.3', '2e+6']);
});
