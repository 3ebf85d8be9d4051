import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { leagueLogOf } from '../../../kinds/zoo/league.js';
import { pairKey } from '../../../kinds/zoo/rules/keys.js';
import { RunFolder } from '../../../store/run-folder.js';
import { startDashboard } from '../../support/dashboard.js';
import { useLab } from '../../support/lab.js';
import { useBrowser } from '../support.js';
import { epochs, specs } from './specs.js';

export const [lab, openTab] = [useLab(), useBrowser()];
/** The runs' folders, by name. */
export const dirs = {};
export let dashboard;
const reports = {};

// Every page is drawn with Temporal down.
beforeAll(async () => {
  for (const [name, files] of Object.entries(specs))
    dirs[name] = (await lab.json('run', lab.project(...files).spec, '--name', name, '--detach')).dir;
  await lab.json('wait', 'amended');
  writeFileSync(join(dirs.amended, '../../train.sh'), 'echo loss=$1');
  await lab.json('amend', 'amended', '--code', '--set', 'run_cap=2', '--set', 'env.AGE=new');
  for (const name of Object.keys(specs)) await lab.json('wait', name);
  await lab.json('down');
  await lengthen(RunFolder.open(dirs.crashes), 110);
  const budget = join(dirs.late, 'budget.json');
  writeFileSync(budget, JSON.stringify({ ...JSON.parse(readFileSync(budget, 'utf8')), deadline: new Date() }));
  dashboard = await startDashboard(lab);
});
afterAll(() => dashboard?.close());

export const open = (path, options) => openTab(dashboard.at(path), options);

/** The reader has the file and nothing else: a request for anything more fails the test. */
export async function openReport(name, options) {
  const { file } = (reports[name] ??= await lab.json('report', name));
  return openTab(pathToFileURL(file).href, { offline: true, ...options });
}

/** Records more pairs without playing them, and leaves one in the queue. */
async function lengthen(run, pairs) {
  const [log, models] = [leagueLogOf(run), epochs.slice(0, 2)];
  const { started } = log.state().counts;
  await log.append(() => ({ type: 'start', fixtures: Array(pairs).fill({ models, cause: 'refill' }) }));
  for (let number = started + 1; number <= started + pairs; number++) {
    const pair = pairKey(number);
    cpSync(run.jobPath(pairKey(started)), run.jobPath(pair), { recursive: true });
    await log.append(() => ({ type: 'result', pair, result: { state: 'played', outcomes: [], skipped: 0 } }));
  }
  await log.append(() => ({ type: 'request', pairs: [models] }));
}
