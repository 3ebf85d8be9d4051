import { once } from 'node:events';
import { findTemporal } from '../../workers/service/temporal-program.js';
import { gridOf, Lab } from '../support/lab.js';
import { until } from '../support/until.js';
import { Host } from './host.js';

const server = '10.77.0.1';
const lab = new Lab({ TEMPORAL_ADDRESS: `${server}:7233`, LONGHAUL_HISTORY_LIMIT: '120' });
// The development server works only on 127.0.0.1.
const forwarder = `net.createServer((outer) => stream.pipeline(outer, net.connect(7000, '127.0.0.1'), outer, () => {})).listen(7233, '${server}')`;
const slots = { alpha: 2, beta: 1 };
const hosts = {};
let hub;

beforeAll(async () => {
  const temporal = await findTemporal(() => undefined);
  hub = await Host.start('hub', lab);
  await hub.ip(`address add ${server}/32 dev lo`);
  const options = ['--headless', '--port', '7000', '--dynamic-config-value', 'frontend.enableServerVersionCheck=false'];
  void hub.run([temporal, 'server', 'start-dev', ...options], { TEMPORAL_VERSION_CHECK_DISABLED: '1' });
  void hub.run([process.execPath, '--eval', forwarder]);
  await until('the server answers', async () => !(await hub.run([temporal, 'workflow', 'count'])).failed);
  for (const [index, name] of Object.keys(slots).entries()) {
    hosts[name] = await Host.start(name, lab);
    await hosts[name].connectTo(hub, `10.77.${index + 1}`);
    const worker = hosts[name].cli(['worker', '--slots', String(slots[name])]);
    await Promise.race([once(worker.stdout, 'data'), worker.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
  }
});

afterAll(async () => {
  await Promise.all([hub, ...Object.values(hosts)].map((host) => host?.powerOff()));
  await lab.close();
});

/** Each job's id in the ledger is its trial's number and its host, as in `3@alpha`. */
const sweepOf = (trials, { gated, retries }) =>
  lab.project((ledger) => ({
    ...gridOf(trials),
    concurrency: 5,
    retries,
    command: [
      ...['sh', '-c', 'exec "$1" "$2" "$3" "$4" "$5@$(hostname)"', 'sh'],
      ...ledger.command('${params.n}', { gated, work: 'sleep 0.3; echo loss=1' }),
    ],
  }));
const trialOf = (id) => Number(id.split('@')[0]);
const startedOn = (ledger, host) => ledger.starts().filter((id) => id.endsWith(`@${host}`));
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

test("two hosts run one sweep's jobs together, each within its own slots", async () => {
  const { spec, name, ledger } = sweepOf(15, { gated: true });
  await hub.json('run', spec, '--detach');
  await ledger.untilStarted(3);
  expect(await hub.json('hosts')).toMatchObject([
    { host: 'alpha', state: 'serving', slots: 2, jobs: 2 },
    { host: 'beta', state: 'serving', slots: 1, jobs: 1 },
  ]);
  await until('the others say why they wait', async () =>
    (await hub.json('status', name)).jobs.some(({ reason }) => /every slot is taken on alpha, beta/.test(reason)),
  );

  ledger.open();
  expect(await hub.json('wait', name)).toMatchObject({ state: 'completed', counts: { completed: 15 } });
  expect(
    ledger
      .starts()
      .map(trialOf)
      .sort((a, b) => a - b),
  ).toEqual(upTo(15));
  for (const [host, most] of Object.entries(slots)) expect(ledger.mostAtOnce((id) => id.endsWith(host))).toBe(most);
});

test('cancel ends the jobs on every host', async () => {
  const { spec, name, ledger } = sweepOf(3, { gated: true });
  await hub.json('run', spec, '--detach');
  await ledger.untilStarted(3);
  await hub.json('cancel', name);
  expect(await hub.json('wait', name)).toMatchObject({ state: 'cancelled', counts: { cancelled: 3 } });
  for (const { id, pid } of ledger.entries())
    expect(await hosts[id.split('@')[1]].run(['test', '-e', `/proc/${pid}`])).toMatchObject({ exitCode: 1 });
});

test('a host that is cut off keeps its jobs, until it is gone and the user writes it off', async () => {
  const project = sweepOf(8, { gated: true, retries: 1 });
  const { spec, name, ledger } = project;
  const controller = () => project.record('cache/controller.json')?.worker.host;
  await hub.json('run', spec, '--detach');
  await ledger.untilStarted(3);
  const victim = await until('the run has a controller', controller);
  const kept = startedOn(ledger, victim).map(trialOf);

  await hub.ip(`link set ${victim} down`);
  for (const trial of upTo(8).filter((trial) => !kept.includes(trial)))
    ledger.open(`${trial}@${victim === 'alpha' ? 'beta' : 'alpha'}`);
  const completed = async () => (await hub.json('status', name)).counts.completed;
  await until('the other host has run the rest', async () => (await completed()) === 8 - kept.length, 280_000);
  expect(ledger.starts()).toHaveLength(8);
  expect(await hub.cli(['write-off', victim])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/still there/),
  });

  await hosts[victim].powerOff();
  // As a power cut may leave it.
  project.write(`runs/${name}/jobs/trial-000${kept[0]}/attempt-1.exit`, '');
  ledger.open();
  await until('it is silent', async () => (await hub.json('hosts')).some(({ state }) => state === 'silent'));
  expect(await hub.json('status', name)).toMatchObject({ state: 'running', counts: { running: kept.length } });
  expect((await hub.json('write-off', victim)).lost).toHaveLength(kept.length);
  expect(await hub.json('wait', name)).toMatchObject({ state: 'completed', counts: { completed: 8 } });
  expect(ledger.ends().map(trialOf).sort()).toEqual(upTo(8));
  expect(ledger.starts()).toHaveLength(8 + kept.length);
}, 600_000);
