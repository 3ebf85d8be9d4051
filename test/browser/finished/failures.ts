import { figuresOf, factsOf, follow, panel, rowsOf, tipsOf } from '../support.js';
import { lab, open, openReport } from './runs.js';
import { epochs } from './specs.js';

async function logBehind(page, link) {
  await link.click();
  await page.getByRole('log').waitFor();
  const log = await page.getByRole('log').innerText();
  await page.goBack();
  return log;
}

describe.each([
  ['the dashboard', (name) => open(`/runs/${name}`)],
  ['a report', (name) => openReport(name)],
])('in %s', (_, openRun) => {
  test("a crashed model's error is reached past a hundred later pairs, and an ended zoo queues nothing", async () => {
    const page = await openRun('crashes');
    expect(await logBehind(page, page.locator('.notices').getByRole('link'))).toBe('CUDA error');
    expect(await logBehind(page, panel(page, 'League table').getByRole('link', { name: epochs[3] }))).toBe(
      'CUDA error',
    );
    await panel(page, 'Latest pairs').getByRole('searchbox').fill('failed');
    const links = await panel(page, 'Latest pairs').getByRole('link', { name: 'failed' }).all();
    const { pairs } = await lab.json('status', 'crashes');
    expect([links.length, pairs.queued]).toEqual([pairs.failed, 1]);
    for (const link of links) expect(await logBehind(page, link)).toBe('CUDA error');

    expect(await page.locator('.figures:visible').innerText()).not.toContain('queued');
    expect((await lab.cli(['status', 'crashes'])).stdout).not.toContain('queued');
    const labels = panel(page, 'Head to head').locator('svg:visible [aria-label="y-axis tick label"] text');
    expect((await labels.allTextContents()).map((label) => label.slice(-3)).sort()).toEqual(['001', '002', '003']);
  });

  test("a campaign is a graph of its steps, which lead to their own pages and to a failure's log", async () => {
    const page = await openRun('chain');
    expect(await tipsOf(page, 'Graph')).toEqual(['never waits for first', 'last waits for first']);
    expect(await panel(page, 'Graph').locator('.badge').allTextContents()).toEqual(['completed', 'skipped', 'failed']);
    expect((await rowsOf(page, 'Steps'))[2]).toContain('loss=0.5');
    await panel(page, 'Graph')
      .getByRole('link', { name: /exited with code 1/ })
      .click();
    await page.getByRole('heading', { level: 1, name: /^job/ }).waitFor();
    expect(await page.getByRole('log').innerText()).toBe('0.5 will not do');
    await page.goBack();
    await follow(page, 'first', 'chain.first');
  });

  test('a failed trial, a failed stage and an earlier attempt each lead to their own log', async () => {
    const page = await openRun('search');
    const reason = panel(page, 'Trials').getByRole('link', { name: /exited with code 7/ });
    expect(await logBehind(page, reason)).toBe('trouble on try 2!');
    const bar = panel(page, 'Timeline').locator('a:visible', { hasText: 'trial-0002/train, attempt 1: failed' }).last();
    await page.goto(new URL(await bar.getAttribute('href'), page.url()).href);
    expect(await page.getByRole('log').innerText()).toBe('trouble on try 1!');
    await page.goBack();
    await follow(page, 'trial-0011');
    await follow(page, 'Attempt 1', 'trial-0011/train, attempt 1');
    expect(await page.getByRole('log').innerText()).toBe('trouble on try 1!');
  });
});

test('the list of runs is filtered and sorted, and its failures lead to their trials and logs', async () => {
  const page = await open('/');
  await page.getByRole('searchbox').fill('sweep failures>0');
  await page.getByRole('button', { name: 'Failures' }).click();
  expect((await rowsOf(page, 'All runs')).map(([name]) => name)).toEqual(['search', 'doomed']);
  expect(await logBehind(page, page.getByRole('link', { name: /trials all failed/ }))).toBe('No module named torch');
  await follow(page, '1', 'search');
  await page.getByText('1–1 of 1').waitFor();
  expect((await rowsOf(page, 'Trials'))[0][0]).toBe('trial-0011');
});

test('probe-then-train past its deadline has no budget and no Retry, and shows what its probe reported', async () => {
  const page = await open('/runs/late');
  expect(await figuresOf(page)).toMatchObject({ Left: '0s' });
  expect(await page.locator('.figures').innerText()).toMatch(/a pause does not[^]*The deadline passed/);
  expect(await page.getByRole('button', { name: 'Retry' }).count()).toBe(0);
  expect(await factsOf(page, 'Measurements')).toEqual({ seconds_per_update: '9000' });
  expect((await lab.cli(['status', 'late'])).stdout).toContain('0s left of 1h');
  expect((await lab.cli(['retry', 'late'])).stderr).toContain('The budget ran out');
});
