import fc from 'fast-check';
import { html } from '../../dashboard/html.js';
import { multiples } from '../../dashboard/parts/multiples.js';
import { pointsLegend } from '../../dashboard/sweep/charts/best-so-far.js';
import { parameterChart } from '../../dashboard/sweep/charts/parameters.js';
import { headToHeadChart } from '../../dashboard/zoo/charts.js';
import { check } from '../support/values.js';

test('a pruned trial is not drawn as the best while none has completed', () => {
  const points = [{ trial: 'trial-0001', isPruned: true, params: { lr: 1 }, value: 1, title: '' }];
  expect(parameterChart(points, { name: 'lr', scale: 'linear' }, 250).markup).not.toContain('--accent');
  expect(pointsLegend(points, 'best')).toEqual({ pruned: 'warn' });
});

test('a head-to-head score and its mirror add up to 100, and only a clean sweep reads 100', () => {
  check(fc.oneof(fc.nat(200), fc.constant(200)), fc.nat(1), (wins, draws) => {
    const losses = 200 - wins;
    const between = (row, column) =>
      row === column
        ? { wins: 0, draws: 0, losses: 0 }
        : row === 'a'
          ? { wins, draws, losses }
          : { wins: losses, draws, losses: wins };
    const scores = [...headToHeadChart(['a', 'b'], { between }).markup.matchAll(/>(\d+)<title>/g)];
    expect(Number(scores[0][1]) + Number(scores[1][1])).toBe(100);
    expect(scores[0][1] === '100').toBe(losses + draws === 0);
  });
});

test.each([
  [1, 800],
  [2, 392],
  [3, 256],
  [4, 392],
  [5, 256],
])('%i small charts fill their panel at a width of %i', (count, width) => {
  const charts = Array(count).fill({ caption: '', chart: (width) => html`[${width}]` });
  expect(multiples(charts, 800, 3).markup.match(/\[\d+\]/g)).toEqual(Array(count).fill(`[${width}]`));
});
