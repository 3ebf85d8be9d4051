import { once } from 'node:events';
import { createReadStream, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { findProgram } from '../../activities/programs.js';
import { gridOf, isRunning, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
const echo = { ...gridOf(2), command: ['echo', 'loss=1'] };

async function listen(handler, port = 0) {
  const server = createServer(handler).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return { port: server.address().port, close: () => server.close().closeAllConnections() };
}

test('racing starts give one service, which replaces a dead worker and keeps its address', async () => {
  const [first, second] = await Promise.all([lab.json('up'), lab.json('up')]);
  expect(second).toEqual(first);
  expect(first).toMatchObject({
    address: expect.stringMatching(/^127\.0\.0\.1:\d+$/),
    namespace: 'default',
    taskQueue: 'longhaul',
  });
  expect((await lab.temporal('operator', 'namespace', 'describe', '--namespace', 'default')).stdout).toMatch(
    /RetentionTtl +8760h/,
  );

  await lab.kill('worker');
  const healed = await lab.json('up');
  expect(healed).toEqual({ ...first, workerPid: healed.workerPid });
  expect(isRunning(healed.workerPid)).toBe(true);

  expect(await lab.json('down')).toEqual({ stopped: true });
  expect([healed.workerPid, healed.serverPid, healed.supervisorPid].filter(isRunning)).toEqual([]);
  expect((await lab.json('up')).address).toBe(first.address);
});

test("a new worker fails its dead predecessor's activity, rather than leave it to time out", async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    kind: 'job',
    command: ledger.command('job', { gated: true }),
  }));
  const watch = async () => {
    const { pendingActivities = [] } = JSON.parse(
      (await lab.temporal('workflow', 'describe', '--workflow-id', name, '--output', 'json')).stdout,
    );
    return pendingActivities.find(({ activityType }) => activityType.name === 'watchJobs');
  };
  await lab.json('run', spec, '--detach');
  await until('the job is watched', async () => ledger.starts().length > 0 && (await watch())?.lastStartedTime);
  await lab.kill('worker');
  expect(await until('the watch has failed', async () => (await watch())?.lastFailure)).toMatchObject({
    message: 'The worker died.',
  });
  ledger.open();
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
});

describe('another home', () => {
  const other = useLab();

  test("works against an existing cluster when Temporal's settings name one", async () => {
    const { address } = await lab.json('up');
    await lab.temporal('operator', 'namespace', 'create', '--namespace', 'team');
    await until(
      'the namespace is served',
      async () => (await lab.temporal('workflow', 'count', '--namespace', 'team')).exitCode === 0,
    );
    const env = { TEMPORAL_ADDRESS: address, TEMPORAL_NAMESPACE: 'team' };
    const worker = other.cli(['worker', '--json'], { env });
    await once(worker.stdout, 'data');
    const { spec, name } = other.project(echo);
    expect(await other.cli(['run', spec], { env })).toMatchObject({ exitCode: 0 });
    expect((await lab.temporal('workflow', 'list', '--namespace', 'team')).stdout).toContain(name);
    expect(readdirSync(join(other.home, 'service'))).toEqual(['admitted.json']);
    const astray = await other.cli(['run', lab.project(echo).spec, '--name', 'astray'], {
      env: { ...env, LONGHAUL_TASK_QUEUE: 'another' },
    });
    expect(astray.stderr).toContain('serves the task queue longhaul in team');
    worker.kill('SIGTERM');
    expect(await worker).toMatchObject({ exitCode: 0 });

    expect(JSON.parse((await other.cli(['up', '--json'], { env })).stdout)).toMatchObject({
      address,
      namespace: 'team',
      serverPid: null,
    });
    expect((await other.cli(['up'])).stderr).toContain('Run "longhaul down" first');
    await other.json('down');
  });

  test('cannot take a folder that this one is running', async () => {
    const { spec, name, ledger } = lab.project((ledger) => ({
      kind: 'job',
      command: ledger.command('job', { gated: true }),
    }));
    await lab.json('run', spec, '--detach');
    await until('it is controlled', async () => (await lab.json('status', name)).controller === 'present');
    expect(await other.cli(['run', spec])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`is being run by the service in ${lab.home}`),
    });
    ledger.open();
  });

  test("leaves alone a workflow of the same name on another user's task queue", async () => {
    const { address } = await lab.json('up');
    const theirs = lab.project((ledger) => ({ kind: 'job', command: ledger.command('job', { gated: true }) }));
    await lab.json('run', theirs.spec, '--name', 'same', '--detach');
    const env = { TEMPORAL_ADDRESS: address, LONGHAUL_TASK_QUEUE: 'mine' };
    const refusal = /^longhaul: The workflow same belongs to the task queue longhaul/;
    expect((await other.cli(['run', other.project(echo).spec, '--name', 'same'], { env })).stderr).toMatch(refusal);
    const { stderr } = await other.cli(['cancel', 'same'], { env });
    expect(stderr).toMatch(refusal);
    expect(stderr).toContain('The request is recorded, so do not repeat it');
    theirs.ledger.open();
    expect(await lab.json('wait', 'same')).toMatchObject({ state: 'completed' });
    await other.json('down');
  });

  test('says in one line that its port is busy, or that a cluster does not answer', async () => {
    const busy = await listen(() => undefined);
    const refused = await other.cli(['up', '--port', String(busy.port)]);
    busy.close();
    expect(refused).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^longhaul: Port \d+ is in use[^\n]*$/),
    });
    expect((await other.cli(['up'], { env: { LONGHAUL_PORT: 'abc' } })).stderr).toContain(
      'LONGHAUL_PORT is not a port',
    );
    const silent = await other.cli(['up'], { env: { TEMPORAL_ADDRESS: `127.0.0.1:${busy.port}` } });
    expect(silent).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^longhaul: Temporal at \S+ does not answer[^\n]*$/),
    });
  });

  test("takes a server for the user's own if it answers at the address that its embedded one had", async () => {
    const { address } = await other.json('up');
    await other.json('down');
    const own = await listen(() => undefined, Number(address.split(':')[1]));
    const { checks } = JSON.parse(
      (await other.cli(['doctor', '--json'], { env: { TEMPORAL_ADDRESS: address } })).stdout,
    );
    own.close();
    expect(checks[0].detail).toBe('not needed, as your settings name a Temporal cluster');
  });

  test('refuses to start beside a service on another host', async () => {
    const lease = join(other.home, 'service/lease-1000.json');
    writeFileSync(lease, JSON.stringify({ holder: { host: 'login2', boot: '', pid: 1, start: '' } }));
    expect(await other.cli(['up'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('runs on login2') });
  });
});

describe('with no temporal program and no conda tool', () => {
  const bare = useLab();
  const bin = join(bare.dir, 'bin');
  const upWith = ({ port }) =>
    bare.cli(['up'], {
      env: {
        PATH: bin,
        LONGHAUL_PRIVATE: '0',
        XDG_CACHE_HOME: join(bare.dir, 'cache'),
        MAMBA_EXE: '',
        CONDA_EXE: '',
        LONGHAUL_TEMPORAL_DOWNLOAD: `http://127.0.0.1:${port}/latest`,
      },
    });

  test('a failed download says how to install it, and one that works is cached and started', async () => {
    mkdirSync(bin);
    for (const tool of ['tar', 'gzip']) symlinkSync(findProgram(tool, process.env.PATH), join(bin, tool));
    const broken = await listen((_, response) => response.writeHead(503).end());
    const failed = await upWith(broken);
    broken.close();
    expect(failed).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/HTTP status 503.*conda install -c conda-forge temporalio-cli/),
    });

    const program = `#!/bin/sh\nexec '${(await lab.json('up')).temporal}' "$@"\n`;
    const { dir } = bare.project('', { temporal: program });
    await execa('tar', ['-czf', 'archive', 'temporal'], { cwd: dir });
    const site = await listen((_, response) => createReadStream(join(dir, 'archive')).pipe(response));
    const started = await upWith(site);
    site.close();
    expect(started.exitCode).toBe(0);
    expect(readFileSync(join(bare.dir, 'cache/longhaul/bin/temporal'), 'utf8')).toBe(program);
  });
});
