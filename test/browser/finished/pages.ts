import { createHash } from 'node:crypto';
import { until } from '../../support/until.js';
import { factsOf, figuresOf, follow, panel, rowsOf, tipsOf, trialsOf } from '../support.js';
import { dashboard, lab, open } from './runs.js';
import { hostile, hostileModel, hostileName, specs } from './specs.js';

test('the list has each run with its kind, state, progress and best result', async () => {
  const rows = await rowsOf(await open('/'), 'All runs');
  expect(rows.map((row) => row.slice(0, 5)).sort()).toEqual([
    ['amended', 'sweep', 'completed', '2 of 2 trials', 'loss 1'],
    ['barren', 'eval', 'failed', '0 of 0 models', ''],
    ['broken', 'job', 'failed', 'job failed', 'loss 0.5'],
    ['budget', 'probe-train', 'completed', 'probe succeeded, train succeeded', 'trained 500'],
    ['chain', 'campaign', 'failed', expect.stringMatching(/^2\/3 steps/), 'first: loss=0.5'],
    ['chain.first', 'job', 'completed', 'job succeeded', 'loss 0.5'],
    ['chain.last', 'job', 'failed', 'job failed', ''],
    ['crashes', 'zoo', 'completed', '48 of 48 games, 4 models', expect.stringMatching(/_003, Elo \d+$/)],
    ['curves', 'sweep', 'completed', '12 of 12 trials', 'acc 0.91234 (mean of 2)'],
    ['doomed', 'sweep', 'failed', expect.stringMatching(/^\d of 9 trials$/), ''],
    ['hostile', 'sweep', 'completed', '2 of 2 trials', `${hostile} 1`],
    ['late', 'probe-train', 'failed', 'probe succeeded', ''],
    ['league', 'zoo', 'completed', '48 of 48 games, 3 models', expect.stringMatching(/^m\d, Elo \d+$/)],
    ['scores', 'eval', 'completed', '4 of 4 models', 'top1 0.1 (m1)'],
    ['search', 'sweep', 'completed', '12 of 12 trials', 'loss 1'],
    ['tradeoff', 'sweep', 'completed', '4 of 4 trials', '2 on the front'],
    ['unranked', 'sweep', 'completed', '2 of 2 trials', ''],
  ]);
  for (const row of rows) expect(row[5]).toMatch(/just now|ago/);
});

test("a sweep's charts show its results, its pruned trial and its restarts", async () => {
  const page = await open('/');
  await follow(page, 'search');
  for (const title of ['Best so far', 'Parallel coordinates', 'Parameters'])
    expect(await tipsOf(page, title)).toEqual(expect.arrayContaining(['trial-0001: 1', 'trial-0012: 97, pruned']));
  await until('the curves have been read', async () => (await tipsOf(page, 'Learning curves', '.pruned')).length > 0);
  expect(await tipsOf(page, 'Learning curves', '.pruned')).toEqual(['trial-0012, pruned']);
  const restarts = await tipsOf(page, 'Timeline', '.restart');
  expect(restarts.map((tip) => tip.split('.')[0]).sort()).toEqual([
    'trial-0002/train, attempt 2: succeeded',
    'trial-0011/train, attempt 2: failed',
  ]);
  expect(await page.locator('.figures').innerText()).toContain('Time in trials');
});

test('a sweep that failed shows the log that says why, and no row of empty charts', async () => {
  const page = await open('/runs/doomed');
  expect(await page.getByRole('log').innerText()).toBe('No module named torch');
  expect(await page.locator('h2').allTextContents()).toEqual([
    'Log',
    'Best so far',
    'Learning curves',
    'Trials',
    'Timeline',
  ]);
});

test('a run with no models says where it looked', async () => {
  expect(await panel(await open('/runs/barren'), 'Models').innerText()).toContain('nowhere/*.pt');
});

test('the table of trials is sorted, filtered and followed by keyboard', async () => {
  const page = await open('/runs/search');
  await page.getByRole('searchbox').focus();
  await page.keyboard.type('los<1');
  expect(await page.locator('output').textContent()).toBe('No column is named los. Did you mean loss?');
  await page.keyboard.press('Control+A');
  await page.keyboard.type('completed loss >= 8');
  expect(await trialsOf(page)).toEqual([8, 9, 10]);
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter', 'Enter']) await page.keyboard.press(key);
  expect(await page.locator('[aria-sort="descending"]').textContent()).toBe('loss');
  expect(await trialsOf(page)).toEqual([10, 9, 8]);
  await panel(page, 'Trials').getByRole('link').first().press('Enter');
  await page.getByRole('heading', { name: 'trial-0010' }).waitFor();
});

test('a trial shows its values, stages, exact command and attempts, and why it ended', async () => {
  const page = await open('/runs/search/jobs/2');
  expect(await factsOf(page, 'Values')).toEqual({ n: '2' });
  expect(await panel(page, 'Command').locator('pre').textContent()).toBe('echo f1=0.2');
  expect((await rowsOf(page, 'Stages')).map((row) => row.slice(0, 3))).toEqual([
    ['trial-0002/train', 'succeeded', '2'],
    ['trial-0002/score', 'succeeded', '1'],
  ]);
  await follow(page, 'trial-0002/train');
  expect(await factsOf(page, 'Values')).toEqual({ n: '2' });
  expect((await rowsOf(page, 'Attempts')).map((row) => [row[1], row[6]])).toEqual([
    ['failed', 'exited with code 7'],
    ['succeeded', ''],
  ]);
  await page.goto(dashboard.at('/runs/search/jobs/trial-0012'));
  expect(await page.locator('.notices').textContent()).toMatch(/Why it ended: .*band 3/);
});

test('a job shows its failure, and its log as a terminal would leave it', async () => {
  const page = await open('/runs/broken');
  expect(await page.locator('.notices').textContent()).toContain('exited with code 3, on attempt 2');
  expect(await page.getByRole('log').innerText()).toBe('loss=0.5\n100%');
  expect(await factsOf(page, 'Metrics')).toEqual({ loss: '0.5' });
});

test('probe-then-train shows its budget, measurements, schedule and digests', async () => {
  const page = await open('/runs/budget');
  const stretches = (await tipsOf(page, 'Budget')).map((tip) => tip.split(':')[0]);
  expect(stretches.sort()).toEqual(['planned', 'probe', 'reserve', 'train']);
  expect(await factsOf(page, 'Measurements')).toMatchObject({ seconds_per_update: '0.25' });
  expect(await factsOf(page, 'Schedule')).toMatchObject({ max_updates: '500' });
  const digest = createHash('sha256').update('weights\n').digest('hex');
  expect(await rowsOf(page, 'Digests')).toEqual([['output', 'jobs/train/out/model', digest]]);
});

test('a zoo shows the ratings that export prints, its pairs and its gate', async () => {
  const [page, { players }] = [await open('/runs/league'), await lab.json('export', 'league')];
  const table = (await rowsOf(page, 'League table')).map(([name, elo]) => [name, elo]);
  expect(table).toEqual(players.map(({ name, elo }) => [name, String(Math.round(elo))]));
  expect(await tipsOf(page, 'Elo by model')).toEqual(
    [1, 2, 3].map((n) => expect.stringMatching(`^m${n}: -?\\d+ ± \\d+$`)),
  );
  expect(
    new Set(
      await panel(page, 'Head to head')
        .locator('svg:visible text:has(title)')
        .evaluateAll((all) => all.map((text) => text.firstChild.data)),
    ),
  ).toEqual(new Set(['25', '75']));
  expect(await panel(page, 'Gate').innerText()).toMatch(/m2 was left undecided against m1/);

  const pairs = await rowsOf(page, 'Latest pairs');
  expect(pairs.map(([key]) => key)).toEqual([6, 5, 4, 3, 2, 1].map((n) => `pair-000${n}`));
  for (const [, , model, against, score] of pairs) expect(score).toBe(model > against ? '+6 =0 −2' : '+2 =0 −6');
  await follow(page, 'pair-0001');
  expect((await rowsOf(page, 'Jobs')).map(([key]) => key)).toEqual(['pair-0001/1', 'pair-0001/2']);
  expect(await factsOf(page, 'Values')).toMatchObject({ first_name: expect.stringMatching(/^m\d$/), games: '4' });
  expect(await panel(page, 'Metrics').count()).toBe(0);
  expect(await panel(page, 'Attempts').locator('th').allTextContents()).not.toContain('Reason');
});

test('an eval names its best model, and has a chart of each metric by model', async () => {
  const page = await open('/runs/scores');
  expect(await panel(page, 'Metrics by model').locator('figcaption').allTextContents()).toEqual(['top1', 'bleu']);
  expect(await tipsOf(page, 'Metrics by model')).toEqual(
    expect.arrayContaining(['m2: 0.2', 'm3: 7', `${hostileModel}: 0.9`]),
  );
  expect(await figuresOf(page)).toMatchObject({ 'Best top1': '0.1', 'Best model': 'm1' });
  expect(await page.locator('img').count()).toBe(0);
});

test('a name, a value and a log of <script> stay text', async () => {
  const page = await open('/runs/hostile');
  expect((await rowsOf(page, 'Trials')).map((row) => row[3])).toEqual([hostile, `"'><b>bold`]);
  expect(await panel(page, 'Trials').locator('th').allTextContents()).toEqual(
    expect.arrayContaining([hostile, hostileName]),
  );
  const injected = page.locator('main :is(img, b:not(figcaption > b), script:not([type="application/json"]))');
  expect(await injected.count()).toBe(0);
  await follow(page, 'trial-0001');
  expect(await factsOf(page, 'Values')).toEqual({ [hostileName]: hostile });
  expect(await page.getByRole('log').innerText()).toBe(`--${hostileName}=${hostile}`);
  expect(await injected.count()).toBe(0);
});

test.each([
  '/',
  '/runs/search/jobs/2',
  ...['curves', 'broken', 'budget', 'league', 'scores'].map((name) => `/runs/${name}`),
])('Tab reaches every link and control of %s in order, with a ring, and stops at no mark', async (path) => {
  const page = await open(path);
  const stops = await page.locator(':is(a:not(svg a), button, input, select, summary, [role="log"]):visible').all();
  for (const stop of stops) {
    await page.keyboard.press('Tab');
    expect(await stop.evaluate((it) => it.matches(':focus') && getComputedStyle(it).outlineStyle)).toBe('solid');
  }
});

test('the theme follows the system until it is chosen, and on a phone every page fits and every label can be read', async () => {
  const page = await open('/', { colorScheme: 'dark', viewport: { width: 390, height: 800 } });
  const isDark = () =>
    page.locator('body').evaluate((body) => parseInt(getComputedStyle(body).backgroundColor.slice(4)) < 128);
  expect(await isDark()).toBe(true);
  await page.getByRole('button', { name: 'Light theme' }).press('Enter');
  for (const name of [...Object.keys(specs), 'curves/jobs/1']) {
    await page.goto(dashboard.at(`/runs/${name}`));
    await page.locator('[aria-busy="true"]').waitFor({ state: 'detached' });
    const sizes = await page
      .locator('svg text:visible')
      .evaluateAll((all) =>
        all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a),
      );
    const width = await page.evaluate('document.documentElement.scrollWidth');
    expect([name, await isDark(), width, sizes.filter((size) => size < 10)]).toEqual([name, false, 390, []]);
  }
});
