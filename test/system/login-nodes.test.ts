import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gridOf, Lab } from '../support/lab.js';
import { until } from '../support/until.js';
import { Host } from './host.js';

const lab = new Lab();
let logins = [];

beforeAll(async () => {
  logins = await Promise.all(['login1', 'login2', 'login3'].map((name) => Host.start(name, lab)));
});

afterAll(async () => {
  await Promise.all(logins.map((host) => host.powerOff()));
  await lab.close();
});

test('a run is seen and steered from another login node, and its service moves there', async () => {
  const [first, second, third] = logins;
  const { spec, name, ledger } = lab.project((ledger) => ({
    ...gridOf(4),
    concurrency: 1,
    command: ledger.command('${params.n}', { gated: true }),
  }));
  const setAside = () => readdirSync(join(lab.home, 'service')).filter((file) => file.startsWith('before-lease'));
  const status = () => second.json('status', name);
  const old = await first.json('up');
  await first.json('run', spec, '--detach');
  await ledger.untilStarted(1);

  await until('the second node sees the controller', async () => (await status()).controller === 'present');
  expect(await second.cli(['up'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/runs on login1.*--take-over/),
  });
  expect((await second.cli(['write-off', 'login1'])).stderr).toContain('still there');
  await second.json('cancel', name, '1');
  await ledger.untilStarted(2);

  await second.json('up', '--take-over');
  expect(await first.run(['test', '-e', `/proc/${old.serverPid}`])).toMatchObject({ exitCode: 1 });
  expect(setAside()).toEqual([]);
  ledger.open(2);
  await ledger.untilStarted(3);

  await second.powerOff();
  expect((await third.cli(['up', '--take-over'])).stderr).toContain('login2 does not answer');
  expect(setAside()).not.toEqual([]);
  ledger.open();
  expect(await third.json('write-off', 'login2')).toMatchObject({ lost: [{ run: name, job: 'trial-0003' }] });
  await ledger.untilStarted(4);
  expect((await third.json('wait', name)).counts).toMatchObject({ cancelled: 1, completed: 2, failed: 1 });
  expect(ledger.starts()).toEqual(['1', '2', '3', '4']);
});
