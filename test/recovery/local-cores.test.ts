import { readFileSync } from 'node:fs';
import { gridOf, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
// The service gets one core, whatever the host has.
lab.prefix = ['taskset', '-c', /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]];

test("sweeps share the host's cores, across a worker's death too, and count a single job that did not wait", async () => {
  const { ledger } = lab.project('');
  const start = async (spec) => {
    const project = lab.project(spec);
    await lab.json('run', project.spec, '--detach');
    return project;
  };
  const sweep = (id) => ({ ...gridOf(2), command: ledger.command(`${id}\${params.n}`, { gated: true }) });
  const untilWaiting = ({ name }) =>
    until(`${name} waits`, async () => (await lab.cli(['status', name])).stdout.includes("hold this host's 1 core"));

  const first = await start(sweep('a'));
  await ledger.untilStarted(1);
  await start({ kind: 'job', command: ledger.command('job', { gated: true }) });
  await start({ ...gridOf(1), concurrency: 1, command: ledger.command('own', { gated: true }) });
  await ledger.untilStarted(3);
  await lab.kill('worker');
  const second = await start(sweep('b'));
  ledger.open('a1');
  await Promise.all([first, second].map(untilWaiting));
  expect(ledger.starts().sort()).toEqual(['a1', 'job', 'own']);

  ledger.open();
  for (const { name } of [first, second]) expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
  expect(ledger.mostAtOnce((id) => /^[ab]\d/.test(id))).toBe(1);
});
