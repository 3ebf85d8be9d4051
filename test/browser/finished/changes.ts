import { readFileSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { startBudget } from '../../../kinds/probe-train/budget.js';
import { createRun, draftRun } from '../../../store/create-run.js';
import { Home } from '../../../store/home.js';
import { loadSpec } from '../../../store/spec-file.js';
import { factsOf, figuresOf, follow, headingsOf, panel, rowsOf, tipsOf } from '../support.js';
import { dirs, lab, open, openReport } from './runs.js';
import { specs } from './specs.js';

const day = 86_400_000;

test('an amended sweep shows its changes, its usage against its budget, and the code that each trial ran', async () => {
  const page = await open('/runs/amended', { permissions: ['clipboard-read', 'clipboard-write'] });
  expect(await tipsOf(page, 'Timeline', '.amended')).toEqual([expect.stringMatching(/^Revision 2 changed .*run_cap/)]);
  expect((await rowsOf(page, 'Amendments')).map((row) => row.slice(2))).toContainEqual(['run_cap', '1', '2']);
  const { usage } = await lab.json('status', 'amended');
  const [, used] = /Job hours\s+(\S+) of 5\b/.exec(await panel(page, 'Usage').innerText());
  expect(used / usage.jobHours).toBeCloseTo(1, 1);

  const column = (await headingsOf(page, 'Trials')).indexOf('Code');
  const [old, current] = (await rowsOf(page, 'Trials')).map((row) => row[column]);
  expect([old, current]).toEqual([expect.stringMatching(/^[\da-f]{10}$/), expect.not.stringContaining(old)]);
  await follow(page, 'trial-0001');
  expect(await factsOf(page, 'Code')).toMatchObject({ Version: old });
  await page.getByRole('button', { name: 'Copy command' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const input = await page.evaluate('navigator.clipboard.readText()');
  expect((await execa('sh', { input })).stdout).toBe('old code, old variable\nloss=1');
});

test("a trial's time and a run's leave out the wait before they were taken up again", async () => {
  // As if it had begun a day earlier. Only the one value is touched, since JSON.parse would turn 5.0 into 5.
  const backdate = (pattern, key) => {
    const [path] = globSync(pattern, { cwd: dirs.amended, absolute: true });
    const earlier = (time) =>
      time.startsWith('"') ? JSON.stringify(new Date(new Date(JSON.parse(time)) - day)) : time - day;
    const value = new RegExp(`(?<="${key}": ?)("[^"]+"|\\d+)`);
    expect(readFileSync(path, 'utf8')).toMatch(value);
    writeFileSync(path, readFileSync(path, 'utf8').replace(value, earlier));
  };
  backdate('jobs/trial-0002/result*.json', 'startedAt');
  backdate('events/0001.json', 'at');
  for (const pattern of ['run.json', 'amendments/*.json']) backdate(pattern, 'createdAt');
  const page = await openReport('amended');
  const times = [(await figuresOf(page))['Time in trials'], (await rowsOf(page, 'Trials'))[1].at(-1)];
  times.push(/took ([^·]+) ·/.exec(await page.locator('.heading:visible').textContent())[1]);
  for (const time of times) expect(time).toMatch(/^[\d.]+m?s$|^\d+m( |$)/);
});

test('a paused probe-then-train says that its clock runs', async () => {
  const [home, file] = [new Home(lab.home), loadSpec(lab.project(...specs.budget).spec)];
  const run = await createRun(home, draftRun(file, 'held'), file);
  await home.register(run, {});
  await startBudget(run);
  await run.journal.append({ type: 'pause' });
  expect(await (await open('/runs/held')).locator('.notices').innerText()).toContain('clock runs during a pause');
  expect((await lab.cli(['status', 'held'])).stdout).toContain('clock runs during a pause');
});
