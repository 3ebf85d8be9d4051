import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Home } from '../../store/home.js';
import { readState } from '../../workers/service/state.js';
import { Lab } from '../support/lab.js';
import { standIn } from '../support/programs.js';
import { until } from '../support/until.js';
import { Host } from './host.js';

const lab = new Lab();
const { spec } = lab.project({ kind: 'job', command: ['true'] });
let host;

beforeAll(async () => {
  const bin = join(lab.dir, 'bin');
  mkdirSync(bin);
  standIn(bin, 'unshare', 'echo "unshare: unshare failed: Operation not permitted" >&2; exit 1');
  Object.assign(lab.env, { PATH: `${bin}:${lab.env.PATH}`, LONGHAUL_PRIVATE: '' });
  host = await Host.start('box', lab);
});

afterAll(async () => {
  await host.powerOff();
  await lab.close();
});

const privacy = async (env) =>
  JSON.parse((await host.cli(['doctor', '--json'], env)).stdout).checks.find(({ name }) => name === 'privacy');

test('without namespaces, the service runs only while nobody else uses the host, or by choice', async () => {
  expect(await privacy()).toMatchObject({ status: 'ok' });
  expect(await host.cli(['run', spec])).toMatchObject({ exitCode: 0 });
  expect(await host.cli(['up'])).toMatchObject({ exitCode: 0, stderr: '' });
  const { serverPid } = await host.json('up');

  void host.run(['setpriv', '--reuid=20417', 'sleep', 'infinity']);
  const refusal = /Operation not permitted.*user 20417 has processes.*TEMPORAL_ADDRESS.*LONGHAUL_PRIVATE=0/;
  await until('the supervisor refuses to restart it', () => refusal.test(readState(new Home(lab.home)).error));
  expect(await host.run(['test', '-e', `/proc/${serverPid}`])).toMatchObject({ exitCode: 1 });

  for (const args of [['up'], ['run', spec, '--name', 'second']])
    expect(await host.cli(args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(refusal) });
  expect(await privacy()).toMatchObject({ status: 'failed', detail: expect.stringContaining('user 20417') });

  const choice = { LONGHAUL_PRIVATE: '0' };
  expect(await host.cli(['run', spec, '--name', 'second'], choice)).toMatchObject({ exitCode: 0 });
  expect(await privacy(choice)).toMatchObject({ status: 'warning' });
  await host.json('down');
});

test('it does not start in a home that others can write to', async () => {
  const home = join(lab.dir, 'open');
  mkdirSync(home);
  chmodSync(home, 0o777);
  expect(await host.cli(['up'], { LONGHAUL_HOME: home })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`Other users can write to ${home}`),
  });
});
