import { readFileSync } from 'node:fs';
import { startDashboard } from '../support/dashboard.js';
import { gridOf, isRunning, useLab } from '../support/lab.js';
import { until } from '../support/until.js';
import { figuresOf, follow, panel, rowsOf, untilCurves, untilState, useBrowser } from './support.js';

const [lab, openTab] = [useLab(), useBrowser()];
let dashboard;
beforeAll(async () => void (dashboard = await startDashboard(lab)));
afterAll(() => dashboard?.close());

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const printing = (line, command) => ['sh', '-c', `echo ${line}; exec "$@"`, '-', ...command];
const stateOf = async (name) => (await lab.json('status', name)).state;

async function startSweep(name, trials) {
  const { spec, ledger } = lab.project((ledger) => ({
    ...gridOf(trials),
    concurrency: 1,
    command: printing('f1=0.25', ledger.command('${params.n}', { gated: true, work: 'echo loss=$1' })),
  }));
  await lab.json('run', spec, '--name', name, '--detach');
  await ledger.untilStarted(1);
  return ledger;
}

test('a run appears by itself, and its results arrive without a reload or loss of the filter', async () => {
  const page = await openTab(dashboard.at('/'));
  await page.getByRole('heading', { name: 'No runs yet' }).waitFor();
  const ledger = await startSweep('growing', 5);
  await follow(page, 'growing');
  expect(await panel(page, 'Best so far').innerText()).toContain('No trial has finished');

  // The first result brings three more panels, above the table.
  await page.getByRole('button', { name: 'n', exact: true }).click();
  for (const n of [1, 2, 3]) ledger.open(n);
  await page.getByRole('searchbox').fill('completed n>2');
  expect(await page.locator('[aria-sort="ascending"]').textContent()).toBe('n');
  ledger.open();
  await untilState(page, 'completed');
  await until('the table has the last trial', async () => (await rowsOf(page, 'Trials')).length === 3);
  expect((await rowsOf(page, 'Trials')).map(([trial]) => trial)).toEqual(['trial-0003', 'trial-0004', 'trial-0005']);
  expect(await page.locator('input:focus').inputValue()).toBe('completed n>2');
  expect(await panel(page, 'Best so far').getByRole('img').count()).toBe(1);
});

test('a job is cancelled and retried by its buttons, and its log grows as it prints', async () => {
  const { spec, ledger } = lab.project((ledger) => ({
    kind: 'job',
    command: printing('loss=3', ledger.command('job', { gated: true, work: 'echo after' })),
  }));
  await lab.json('run', spec, '--name', 'printing', '--detach');
  const page = await openTab(dashboard.at('/runs/printing'));
  await ledger.untilStarted(1);
  await press(page, 'Cancel');
  await untilState(page, 'cancelled');
  expect(isRunning(ledger.pidOf('job'))).toBe(false);
  await press(page, 'Retry');
  await ledger.untilStarted(2);

  await panel(page, 'Log').getByText('attempt 2').waitFor();
  expect(await page.getByRole('log').innerText()).toBe('loss=3');
  await panel(page, 'Metrics').getByText('3', { exact: true }).waitFor();
  ledger.open();
  await page.getByRole('log').getByText('after').waitFor();
  await page.getByRole('link', { name: 'Whole log' }).click();
  await page.waitForURL(/\/logs\//);
  expect(await page.locator('body').textContent()).toBe('loss=3\nafter\n');
});

test('the buttons pause, resume and stop a real sweep, which then says how far it came', async () => {
  const ledger = await startSweep('steered', 9);
  const page = await openTab(dashboard.at('/runs/steered'));
  const { ui } = await lab.json('up');
  const link = page.getByRole('link', { name: 'Open in Temporal' });
  expect(await link.getAttribute('href')).toBe(`${ui}/namespaces/default/workflows/steered`);

  await press(page, 'Pause');
  await untilState(page, 'paused');
  expect(await stateOf('steered')).toBe('paused');
  expect(await page.locator('.notices').innerText()).toContain('Nothing new starts');
  await press(page, 'Resume');
  await untilState(page, 'running');

  await press(page, 'Stop');
  await untilState(page, 'stopping');
  ledger.open();
  await untilState(page, 'stopped');
  expect([ledger.starts(), ledger.ends()]).toEqual([['1'], ['1']]);
  expect(await figuresOf(page)).toMatchObject({ 'Trials finished': '1 of 9' });
  expect((await lab.cli(['status', 'steered'])).stdout).toContain('1/9 trials');
  expect(readFileSync((await lab.json('report', 'steered')).file, 'utf8')).toContain('1 of 9');
  await page.goto(dashboard.at('/'));
  expect(await page.locator('tr', { hasText: 'steered' }).locator('progress').getAttribute('value')).toBe('0.111');
});

test('a running trial shows what it has reported, and its Cancel ends it alone', async () => {
  const ledger = await startSweep('picky', 2);
  const page = await openTab(dashboard.at('/runs/picky'));
  await untilCurves(page, 'f1', ['1']);
  await until('its cells are filled', async () =>
    /^trial-0001,running,,1,0\.25,\d.*s$/.test((await rowsOf(page, 'Trials'))[0]),
  );
  await follow(page, 'trial-0001');
  await panel(page, 'Metrics').getByText('0.25').waitFor();
  await press(page, 'Cancel');
  await untilState(page, 'cancelled');
  ledger.open();
  expect(await lab.json('wait', 'picky')).toMatchObject({ state: 'completed', counts: { cancelled: 1, completed: 1 } });
});

test("a campaign's step starts when its Approve button is pressed", async () => {
  const { spec, ledger } = lab.project((ledger) => ({
    kind: 'campaign',
    steps: [{ name: 'ship', spec: { kind: 'job', command: ledger.command('ship') }, approve: true }],
  }));
  await lab.json('run', spec, '--name', 'gated', '--detach');
  const page = await openTab(dashboard.at('/runs/gated'));
  await page.getByRole('group', { name: 'ship' }).getByText('needs approval').waitFor();
  expect(ledger.starts()).toEqual([]);
  await press(page, 'Approve');
  await untilState(page, 'completed');
  expect([ledger.ends(), await page.getByRole('button', { name: 'Approve' }).count()]).toEqual([['ship'], 0]);
});

test('a page says when the dashboard has gone, and keeps what it showed', async () => {
  const other = await startDashboard(lab);
  const page = await openTab(other.at('/runs/nothing')).finally(() => other.close());
  await page.getByRole('status').getByText('Disconnected').waitFor();
  expect(await page.getByRole('status').evaluate((status) => getComputedStyle(status).position)).toBe('fixed');
  expect(await page.getByRole('heading').textContent()).toBe('Not found');
});

test('a page says when the dashboard hangs, and clears every warning once it answers again', async () => {
  const { spec } = lab.project({ kind: 'job', command: ['false'] });
  await lab.json('run', spec, '--name', 'hung');
  const page = await openTab(dashboard.at('/runs/hung'));
  const held = [];
  await page.route('**', (route) => (route.request().method() === 'POST' ? route.abort() : void held.push(route)));
  await press(page, 'Retry');
  await page.getByRole('alert').getByText('did not answer').waitFor();
  await page.getByRole('status').getByText('No answer').waitFor();

  await page.route('**', (route) => route.continue());
  for (const route of held) await route.continue();
  await page.getByRole('status').getByText('Live').waitFor();
  await page.getByRole('alert').waitFor({ state: 'hidden' });
});
