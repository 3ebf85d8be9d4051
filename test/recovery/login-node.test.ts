import { chmodSync, readFileSync, statSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { isAlive, signalProcess } from '../../store/processes.js';
import { gridOf, useLab } from '../support/lab.js';
import { standIn } from '../support/programs.js';
import { useScratch } from '../support/scratch.js';
import { until } from '../support/until.js';

const [lab, scratch] = [useLab(), useScratch()];
const stateOf = ({ home }) => JSON.parse(readFileSync(join(home, 'service/state.json'), 'utf8'));

test('a run gets past a proxy, a limit on address space and an old temporal, and its job keeps its environment', async () => {
  let calls = 0;
  const proxy = createServer((socket) => (calls++, socket.destroy())).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const bin = scratch();
  standIn(bin, 'temporal', 'echo "Error: unknown flag: --disable-config-env" >&2; exit 1');
  const http_proxy = `http://127.0.0.1:${proxy.address().port}`;
  const env = { http_proxy, no_proxy: '', NODE_OPTIONS: '', PATH: `${bin}:${lab.env.PATH}`, LONGHAUL_JOB: '1-1.' };
  const project = lab.project({ kind: 'job', command: ['sh', '-c', 'echo "$http_proxy [$NODE_OPTIONS]"'] });

  lab.prefix = ['sh', '-c', 'ulimit -v 8388608; umask 002; exec "$@"', 'sh'];
  const run = await lab.cli(['run', project.spec], { env });
  proxy.close();
  expect([run.exitCode, calls]).toEqual([0, 0]);
  expect((await lab.cli(['logs', project.name])).stdout).toContain(`${http_proxy} []`);
  expect(readFileSync(`/proc/${stateOf(lab).worker.pid}/environ`, 'utf8')).not.toContain('LONGHAUL_JOB');
  expect(await lab.cli(['replay', project.name], { timeout: 120_000 })).toMatchObject({ exitCode: 0 });
  lab.prefix = [];

  const doctor = await lab.cli(['doctor'], { env: { ...env, XDG_CACHE_HOME: scratch() } });
  expect(doctor.stdout).toContain(`${bin}/temporal is older than version 1.4.0`);
  await lab.json('down');
});

test('a uid with no name starts the service, in a home that its umask had left open to the group', async () => {
  chmodSync(lab.home, 0o775);
  lab.prefix = ['unshare', '--map-user=54321'];
  const { exitCode, stderr } = await lab.cli(['up'], { env: { USER: undefined, LONGHAUL_PRIVATE: '0' } });
  await lab.cli(['down']);
  lab.prefix = [];
  expect([exitCode, stderr]).toEqual([0, expect.not.stringContaining('panic')]);
  expect(statSync(lab.home).mode & 0o777).toBe(0o700);
});

describe.each([
  ['worker', 'SIGSTOP'],
  ['server', 'SIGSTOP'],
  ['supervisor', 'SIGKILL'],
])('a %s that gets %s', (part, signal) => {
  const lab = useLab();

  test.concurrent('is replaced with no command typed, and the run goes on', async () => {
    const { spec, ledger } = lab.project((ledger) => ({
      ...gridOf(2),
      concurrency: 1,
      command: ledger.command('${params.n}', { gated: true }),
    }));
    await lab.json('run', spec, '--detach');
    await ledger.untilStarted(1);
    const before = stateOf(lab);
    signalProcess(before[part], signal);
    ledger.open('1');
    if (signal === 'SIGSTOP') expect((await lab.cli(['doctor'])).stdout).toContain(`its ${part} does not answer`);

    await until('it is replaced', () => stateOf(lab)[part].pid !== before[part].pid && stateOf(lab).ready, 400_000);
    ledger.open();
    await ledger.untilEnded(2);
    expect([isAlive(before[part]), stateOf(lab).address]).toEqual([false, before.address]);
    expect(ledger.starts()).toEqual(['1', '2']);
  });
});
