import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { factsOf, figuresOf, follow, headingsOf, panel, rowsOf, tipsOf, trialsOf, untilCurves } from '../support.js';
import { dashboard, dirs, lab, open, openReport, openTab } from './runs.js';

const curves = (page) => panel(page, 'Learning curves');
const chart = (page, metric) => curves(page).getByRole('img', { name: `${metric} by ` });

/** Ticks or unticks names in a menu. */
async function choose(page, title, menu, ...names) {
  await panel(page, title).getByText(menu, { exact: true }).click();
  for (const name of names) await page.getByRole('group', { name: menu }).getByLabel(name, { exact: true }).click();
  await page.locator('h1:visible').click();
}

/** Drags along an axis, between two shares of its height from the top. */
async function brush(page, axis, from, to) {
  const handle = page.locator(`[data-axis="${axis}"]`);
  await handle.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await handle.boundingBox();
  await page.mouse.move(x + width / 2, y + from * height);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + to * height);
  await page.mouse.up();
}

describe.each([
  ['the dashboard', () => open('/runs/curves')],
  ['a report', () => openReport('curves')],
])('in %s', (_, openSweep) => {
  test('any metrics of any trials are drawn by step, repeats as a mean in a band, and NaN at its own step', async () => {
    const page = await openSweep();
    await untilCurves(
      page,
      'loss',
      [1, 3, 5, 7, 9, 11].map((n) => `${n} (mean of 2)`),
    );
    expect(await chart(page, 'loss').locator('.band').count()).toBe(6);
    expect((await chart(page, 'loss').locator('.not-finite title').allTextContents()).sort()).toEqual([
      'trial-0009 (mean of 2): NaN at step 30',
      'trial-0011 (mean of 2): NaN at step 30',
    ]);
    const middleOf = async (locator) => locator.boundingBox().then(({ x, width }) => x + width / 2);
    const tick = chart(page, 'loss').locator('text[text-anchor="middle"]', { hasText: '30' });
    expect(await middleOf(page.locator('.not-finite:visible').first())).toBeCloseTo(await middleOf(tick), -0.5);

    await choose(page, 'Learning curves', 'Metrics', 'acc', 'm8');
    for (const n of [3, 4]) await page.getByLabel(`Chart trial-000${n}`).check();
    await untilCurves(page, 'm8', ['3 (mean of 2)']);
    expect(await curves(page).locator('figcaption b').allTextContents()).toEqual(['loss', 'm8']);
    const lastPoint = async () => {
      await chart(page, 'loss').locator('.end').first().scrollIntoViewIfNeeded();
      const { x, y, width, height } = await chart(page, 'loss').locator('.end').first().boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      return curves(page).locator('figcaption span').first().textContent();
    };
    expect(await lastPoint()).toBe('trial-0003 (mean of 2): 13 at step 50');

    await curves(page).getByLabel('Repeats').selectOption('apart');
    await curves(page).getByLabel('Values').selectOption('log');
    await curves(page).getByLabel('Steps').selectOption('log');
    await curves(page).getByLabel('Smoothing').fill('0.6');
    await page.reload();
    await untilCurves(page, 'm8', ['3', '4']);
    // On logarithmic axes, 8 times the report's number against 10 times it is a straight line, which smoothing bends.
    const slopes = (d) => {
      const points = [...d.matchAll(/([\d.]+),([\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
      return points.slice(1).map(([x, y], index) => (y - points[index][1]) / (x - points[index][0]));
    };
    const [raw, smooth] = await Promise.all(
      ['.raw', '.line'].map(async (part) => slopes(await chart(page, 'm8').locator(part).first().getAttribute('d'))),
    );
    expect(raw[0]).toBeCloseTo(raw[3], 1);
    expect(smooth[0] / raw[0]).toBeLessThan(0.8);
    // Of 60, 30, 20, 15 and 12, each weighing 0.6 of the next: 42.456 / 2.3056.
    expect(await lastPoint()).toBe('trial-0003: 18.414 at step 50');
  });

  test('a brush filters the table and the curves, and Back and a link keep the whole view', async () => {
    const page = await openSweep();
    await brush(page, 'acc', 0, 0.4);
    expect(await trialsOf(page)).toEqual([1, 2, 3, 4]);
    await brush(page, 'optimizer', 0, 0.3);
    expect(await page.getByRole('searchbox').inputValue()).toMatch(/^acc>=0\.7\d* optimizer="sgd nesterov"$/);
    await untilCurves(page, 'loss', ['3 (mean of 2)']);
    await choose(page, 'Trials', 'Columns', 'm8', 'm1');
    for (let clicks = 0; clicks < 2; clicks++) await page.getByRole('button', { name: 'Seed' }).click();

    const expectView = async (page) => {
      await untilCurves(page, 'loss', ['3 (mean of 2)']);
      expect(await trialsOf(page)).toEqual([4, 3]);
      expect((await headingsOf(page, 'Trials')).filter((name) => /^m\d/.test(name)).join()).toBe('m2,m3,m4,m5,m8');
      expect(await page.locator('.brush:visible').count()).toBe(2);
    };
    await follow(page, 'trial-0004');
    await page.goBack();
    await expectView(page);
    await expectView(await openTab(page.url()));

    await brush(page, 'acc', 0.5, 0.5);
    expect(await page.getByRole('searchbox').inputValue()).toBe('optimizer="sgd nesterov"');
  });
});

test('the table sorts and filters by exact values, and says what is wrong with a filter', async () => {
  const page = await open('/runs/curves');
  await page.getByRole('searchbox').fill('lr<0.01 seed=0');
  await page.getByRole('button', { name: 'acc', exact: true }).click();
  expect((await rowsOf(page, 'Trials')).map((row) => [row[0], row[2]])).toEqual([
    ['trial-0003', '0.91234'],
    ['trial-0001', '0.91234'],
  ]);
  await page.getByRole('searchbox').fill('lr=<0.01');
  expect(await page.locator('output').textContent()).toBe('=< is not an operator. Use <, <=, =, !=, >= or >.');
});

test('a sweep with no metric has curves and parallel coordinates too', async () => {
  const page = await open('/runs/unranked');
  await untilCurves(page, 'f1', ['1', '2']);
  expect((await tipsOf(page, 'Parallel coordinates', '.curve')).sort()).toEqual([
    'trial-0001: 0.11',
    'trial-0002: 0.22',
  ]);
});

test('a sweep with two metrics shows its Pareto front, what breaks a constraint, and the warnings of status', async () => {
  const page = await open('/runs/tradeoff');
  expect(await tipsOf(page, 'Pareto front', '.front')).toEqual([
    'trial-0002: acc 2, ms 20',
    'trial-0001: acc 1, ms 10',
  ]);
  expect(await tipsOf(page, 'Pareto front', '.infeasible')).toEqual(['trial-0004: acc 4, ms 40, breaks ms <= 30']);
  expect(await rowsOf(page, 'On the front')).toEqual([
    ['trial-0002', '2', '20', '2'],
    ['trial-0001', '1', '10', '1'],
  ]);
  const { warnings } = await lab.json('status', 'tradeoff');
  expect([await page.locator('.notice.warn').allTextContents(), warnings.length]).toEqual([warnings, 1]);
  await follow(page, 'trial-0003');
  expect(await figuresOf(page)).toMatchObject({ Score: '1', ms: '30', Place: 'Dominated' });
});

test("a trial's page gives its score and code, and copies a command that runs it again elsewhere", async () => {
  const page = await open('/runs/curves/jobs/4', { permissions: ['clipboard-read', 'clipboard-write'] });
  expect(await figuresOf(page)).toMatchObject({ Score: '0.912341', Place: '2 of 6' });
  await untilCurves(page, 'loss', ['4']);
  const { code } = JSON.parse(readFileSync(join(dirs.curves, 'run.json'), 'utf8'));
  expect(await factsOf(page, 'Code')).toEqual({ Version: code, Commit: 'Not in a git checkout' });

  await page.getByRole('button', { name: 'Copy command' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  await execa('sh', ['-c', await page.evaluate('navigator.clipboard.readText()')], { cwd: '/' });
  const [first, again] = ['jobs', 'reproduced'].map((folder) => join(dirs.curves, folder, 'trial-0004'));
  expect(readFileSync(join(again, 'out/model'), 'utf8')).toBe("it's ready 0.0099996 sgd nesterov in work\n");
  expect(readFileSync(join(again, 'attempt-1.metrics'))).toEqual(readFileSync(join(first, 'attempt-1.metrics')));

  await page.goto(dashboard.at('/runs/curves'));
  expect(await page.locator('.note').allTextContents()).toEqual((await lab.json('status', 'curves')).notes);
});
