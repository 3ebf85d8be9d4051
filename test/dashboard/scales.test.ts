import fc from 'fast-check';
import { ticksOf } from '../../dashboard/charts/scales.js';
import { byModelChart } from '../../dashboard/eval/chart.js';

const finite = fc.double({ noNaN: true, noDefaultInfinity: true });

test('any finite values get a few finite ticks', () => {
  const holds = (values) => {
    const ticks = ticksOf('linear', values, 5);
    expect(ticks.length).toBeLessThanOrEqual(8);
    expect(ticks.filter((tick) => !Number.isFinite(tick))).toEqual([]);
  };
  const examples = [[[0.1 + 0.2, 0.3]], [[0, 5e-324]], [[-1.7e308, 1.7e308]]];
  fc.assert(fc.property(fc.array(finite, { minLength: 1 }), holds), { seed: 1, examples });
});

test.each([[[1]], [[0, 0]], [[-3, 1e300]], [[1e-300, 1]]])('%j can be drawn', (values) => {
  const { markup } = byModelChart(
    'loss',
    values.map((value, index) => ({ model: `m${index}`, value })),
    400,
  );
  expect(markup.match(/<circle/g)).toHaveLength(values.length);
  expect(markup).not.toContain('NaN');
});
