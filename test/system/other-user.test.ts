import { chmodSync, chownSync, closeSync, existsSync, openSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import pMap from 'p-map';
import { globSync } from 'tinyglobby';
import { createActivities } from '../../activities/index.js';
import { Home } from '../../store/home.js';
import { gridOf, useLab } from '../support/lab.js';

const nobody = 65_534;

/** Temporal's CLI as another Unix user, who need not be able to reach the folder that it is in. */
function asOtherUser({ temporal }, address, ...args) {
  const program = openSync(temporal, 'r');
  const options = { uid: nobody, gid: nobody, cwd: '/', env: { HOME: '/tmp' }, extendEnv: false, reject: false };
  const stdio = ['ignore', 'pipe', 'pipe', program];
  return execa('/proc/self/fd/3', [...args, '--address', address], { ...options, stdio }).finally(() =>
    closeSync(program),
  );
}

describe('the embedded server', () => {
  const lab = useLab();

  test("admits its owner to Temporal's CLI and web UI, and no other user", async () => {
    const service = await lab.json('up');
    expect(service.private).toBe(true);
    expect(await lab.temporal('workflow', 'count')).toMatchObject({ exitCode: 0 });
    const page = `${service.ui}/api/v1/namespaces`;
    expect(await (await fetch(page)).text()).toContain('"default"');

    expect(await asOtherUser(service, service.address, 'workflow', 'count')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/failed reaching server/),
    });
    const visit = (uid) => execa('curl', ['--noproxy', '*', '--silent', page], { uid, cwd: '/', reject: false });
    expect(await visit(process.getuid())).toMatchObject({ exitCode: 0 });
    expect(await visit(nobody)).toMatchObject({ failed: true, stdout: '' });
  });

  test('keeps its web UI from a page whose own name leads to this host', async () => {
    const page = `${(await lab.json('up')).ui}/api/v1/namespaces`;
    const visitAs = (host) => execa('curl', ['--noproxy', '*', '--silent', '--header', `Host: ${host}`, page]);
    expect((await visitAs('localhost:9000')).stdout).toContain('"default"');
    expect((await visitAs('site.example:8233')).stdout).toMatch(/^Temporal's web UI answers only as/);
  });

  test('has none of its own ports on the host', async () => {
    const { serverPid } = await lab.json('up');
    const listeners = (pid) =>
      readFileSync(`/proc/${pid}/net/tcp`, 'utf8')
        .split('\n')
        .map((line) => line.trim().split(/\s+/))
        .flatMap((cells) => (cells[3] === '0A' ? cells[9] : []));
    expect(listeners(serverPid).length).toBeGreaterThan(2);
    expect(listeners(serverPid).filter((inode) => listeners('self').includes(inode))).toEqual([]);
  });
});

describe('with that protection off', () => {
  const lab = useLab({ LONGHAUL_PRIVATE: '0' });
  const canary = join(lab.dir, 'canary');
  const hostile = [`$(touch ${canary})`, `'; touch ${canary}; '`, '../../../../canary', canary];

  test('up and doctor warn', async () => {
    const warning = /any user of this host can see, steer and cancel your runs/;
    expect((await lab.cli(['up'])).stderr).toMatch(warning);
    expect((await lab.cli(['doctor'], { env: { PATH: lab.dir } })).stdout).toMatch(warning);
  });

  test("another user's spec is not run", async () => {
    const service = await lab.json('up');
    const { spec } = lab.project({ kind: 'job', command: ['touch', canary] });
    chownSync(spec, nobody, nobody);
    chmodSync(spec, 0o644);
    const start = ['workflow', 'execute', '--task-queue=longhaul', '--type=job', '--workflow-id=theirs'];
    const { stdout } = await asOtherUser(service, service.address, ...start, '--input', JSON.stringify({ spec }));
    expect(stdout).toMatch(/belongs to another user/);
    expect(existsSync(canary)).toBe(false);
  });

  test('a run folder that another user has prepared is refused', async () => {
    const project = lab.project({ kind: 'job', command: ['true'] });
    project.write(`runs/${project.name}/.longhaul`, '');
    project.write(`runs/${project.name}/jobs/job/attempt-1.sh`, `touch ${canary}`);
    chownSync(project.runDir, nobody, nobody);
    expect(await lab.cli(['run', project.spec])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/belongs to another user/),
    });
    expect(existsSync(canary)).toBe(false);
  });

  test('no id, input, signal or activity call becomes command text or a path outside the run', async () => {
    const service = await lab.json('up');
    const temporal = (...args) => asOtherUser(service, service.address, ...args);
    const { spec, name, ledger, runDir } = lab.project((ledger) => ({
      ...gridOf(1),
      command: ledger.command('only', { gated: true }),
      // A careless command, which would run whatever reached it.
      notify: ['sh', '-c', 'echo ${name} ${state} ${message}'],
    }));
    await lab.json('run', spec, '--detach');
    await ledger.untilStarted(1);
    const outside = () =>
      globSync('**', { cwd: lab.dir, absolute: true, dot: true, onlyFiles: false, ignore: ['home/service/**'] })
        .filter((path) => !path.startsWith(runDir))
        .map((path) => [path, statSync(path).isFile() && statSync(path).mtimeMs]);
    const before = outside();

    const activities = Object.keys(createActivities(new Home(lab.home)));
    const calls = hostile.flatMap((text, number) => {
      const ref = { key: text, attempt: 1, round: 1 };
      const requests = ['cancelTrial', 'addTrial', 'retry', 'extend'].map((type) => ({
        type,
        argument: text,
        id: text,
      }));
      const input = { kind: 'sweep', spec: text, key: text, stages: [text], last: text, seen: [text], revision: text };
      Object.assign(input, { requests, attempts: [ref], trials: [ref], keys: [text], pairs: [text], models: [text] });
      const call = (type, run) => [
        ...[
          'activity',
          'execute',
          '--task-queue=longhaul',
          `--type=${type}`,
          `--activity-id=${type}-${number}-${run === name}`,
        ],
        ...['--schedule-to-close-timeout=2s', '--input', JSON.stringify({ ...input, run })],
      ];
      const start = ['workflow', 'execute', '--task-queue=longhaul', '--type=sweep'];
      return [
        [...start, '--workflow-id', text, '--input', JSON.stringify({ spec })],
        [...start, `--workflow-id=input-${number}`, '--input', JSON.stringify({ spec: text, requests })],
        ...requests.map(({ type }) => [
          'workflow',
          'signal',
          '--workflow-id',
          name,
          '--name',
          type,
          '--input',
          JSON.stringify(text),
        ]),
        call('openRun', text),
        ...(number % 2 === 0 ? activities.filter((type) => type !== 'closeRun').map((type) => call(type, name)) : []),
      ];
    });
    const answers = await pMap(calls, (args) => temporal(...args), { concurrency: 4 });
    expect(answers.map(({ stdout, stderr }) => stdout + stderr).join('\n')).toMatch(/not the key of a job/);
    expect(outside()).toEqual(before);

    const { revision } = new Home(lab.home).getRun(name).journal.controls();
    await temporal('workflow', 'terminate', '--workflow-id', name);
    ledger.open();
    const conclusion = { state: 'failed', reason: hostile[0], type: 'add', key: hostile[2] };
    const close = ['activity', 'execute', '--task-queue=longhaul', '--type=closeRun', '--activity-id=close'];
    await temporal(
      ...close,
      '--schedule-to-close-timeout=60s',
      '--input',
      JSON.stringify({ run: name, conclusion, revision }),
    );
    expect(await lab.json('wait', name)).toMatchObject({ state: 'failed' });
    expect(existsSync(canary)).toBe(false);
    expect(ledger.starts()).toEqual(['only']);
  });
});
