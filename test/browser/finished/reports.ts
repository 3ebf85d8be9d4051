import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { factsOf, follow, panel, rowsOf, tipsOf } from '../support.js';
import { lab, openReport as open } from './runs.js';
import { hostile } from './specs.js';

test("a sweep's report has its charts, a working table and its trials' pages, but no controls", async () => {
  const page = await open('search');
  expect(await tipsOf(page, 'Learning curves', '.pruned')).toEqual(['trial-0012, pruned']);
  await page.getByRole('searchbox').fill('failed');
  expect((await rowsOf(page, 'Trials')).map(([trial]) => trial)).toEqual(['trial-0011']);

  await follow(page, 'trial-0011');
  expect(await factsOf(page, 'Values')).toEqual({ n: '11' });
  expect(await panel(page, 'Trials').count()).toBe(0);
  await follow(page, 'search');
  expect(await panel(page, 'Trials').count()).toBe(1);
  expect(await page.locator('form').count()).toBe(0);
});

test('a report can be read with scripts off', async () => {
  const page = await open('league', { javaScriptEnabled: false });
  expect(await panel(page, 'League table').locator('tbody tr').count()).toBe(3);
  expect(await panel(page, 'Elo by model').getByRole('img').isVisible()).toBe(true);
  await follow(page, 'pair-0001');
  await follow(page, 'pair-0001/1');
  const sweep = await open('unranked', { javaScriptEnabled: false });
  for (const title of ['Learning curves', 'Parallel coordinates'])
    expect(await panel(sweep, title).locator('.line').count()).toBe(2);
});

test('a value of <script> stays text in a report', async () => {
  const page = await open('hostile');
  expect((await rowsOf(page, 'Trials'))[0]).toContain(hostile);
  expect(readFileSync(join(lab.dir, 'hostile.html'), 'utf8').includes(hostile)).toBe(false);
});
