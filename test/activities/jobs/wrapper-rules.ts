import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { beginLaunch, prepare } from '../../../activities/jobs/prepare.js';
import { judge } from '../../../domain/jobs/verdict.js';
import { readText } from '../../../store/files.js';
import { identify, isAlive, signalGroup } from '../../../store/processes.js';
import { until } from '../../support/until.js';
import { useJobRuns } from './support.js';

const forever = 'echo ready; while :; do sleep 0.05; done';

/** The wrapper's side of docs/job-protocol.md, with the `sh` and the tools that are first on this PATH. */
export function wrapperRules(PATH) {
  const newRun = useJobRuns();
  const attempts = [];
  const leaders = (claim) => [claim?.wrapper ?? [], claim?.command ?? [], claim?.timers ?? []].flat();
  afterEach(() =>
    attempts.splice(0).forEach((files) => leaders(files.claim()).forEach((id) => signalGroup(id, 'SIGKILL'))),
  );

  async function job(script, settings) {
    const run = newRun({ command: ['sh', '-c', script], ...settings });
    const files = run.attempt({ key: 'job', attempt: 1 });
    await prepare(run, files, await beginLaunch(run, 'python'));
    attempts.push(files);
    return Object.assign(files, {
      start: (...args) => execa('sh', [files.script, ...args], { env: { PATH }, detached: true, reject: false }),
      printed: () => readText(files.log) ?? '',
      ready: () => until('the command is ready', () => files.printed().includes('ready')),
      judged: () => judge({ started: !!files.claim().command, record: files.exitRecord(), why: files.why() }),
    });
  }

  test('the exit code is in the record, and is the wrapper’s own', async () => {
    const files = await job('echo out; echo err >&2; exit 3');
    expect((await files.start()).exitCode).toBe(3);
    expect(files.exitRecord()).toMatchObject({ code: 3, why: undefined });
    expect(files.printed()).toBe('out\nerr\n');
  });

  test('the claim names its owner, and credits it with its time in the queue', async () => {
    const files = await job(forever);
    const wrapper = files.start('run', String(Date.now() - 60_000), '12_3');
    await files.ready();
    expect(files.claim()).toMatchObject({ wrapper: identify(wrapper.pid), schedulerId: '12_3' });
    expect(files.claim().queued).toBeGreaterThanOrEqual(60_000);
  });

  test('of racing copies one runs, and the others and any later one say why they do not', async () => {
    const files = await job('echo ran');
    const copies = [...(await Promise.all([1, 2, 3, 4].map(() => files.start()))), await files.start()];
    expect(copies.map(({ exitCode }) => exitCode).sort()).toEqual([0, 75, 75, 75, 75]);
    expect(copies.at(-1).stderr).toMatch(/this copy runs nothing/);
    expect(files.printed()).toBe('ran\n');
  });

  test('a claim that cannot be written is no success', async () => {
    const files = await job('echo ran');
    mkdirSync(`${files.stem}.claim`);
    expect((await files.start()).exitCode).toBe(75);
    rmSync(`${files.stem}.claim`, { recursive: true });
    expect(files.printed()).toBe('');
  });

  test('a command that was called off before its claim never starts', async () => {
    const [revoked, warned] = [await job('echo ran'), await job('echo ran')];
    await revoked.forbid('cancelled');
    writeFileSync(`${warned.stem}.why`, 'cancelled\n');
    await Promise.all([revoked.start(), warned.start()]);
    expect([revoked.printed(), warned.printed()]).toEqual(['', '']);
    expect(warned.judged().outcome).toBe('cancelled');
  });

  test('a command that answers TERM by saving and exiting with 0 is waited for, and is no success', async () => {
    const files = await job(`trap 'sleep 0.3; echo saved; exit 0' TERM; ${forever}`, { grace: '2m' });
    const wrapper = files.start();
    await files.ready();
    wrapper.kill('SIGTERM');
    await wrapper;
    expect(files.printed()).toMatch(/saved/);
    expect(files.exitRecord()).toMatchObject({ code: 0, why: 'signal' });
    expect(files.judged().outcome).toBe('interrupted');
  });

  test('a scheduler’s USR1 reaches the command as the signal that it asked for', async () => {
    const files = await job(`trap 'echo warned; exit 0' HUP; ${forever}`, { resumable: { signal: 'HUP' } });
    const wrapper = files.start();
    await files.ready();
    process.kill(wrapper.pid, 'SIGUSR1');
    await wrapper;
    expect(files.printed()).toMatch(/warned/);
    expect(files.judged()).toMatchObject({ outcome: 'interrupted', cause: 'wall-limit' });
  });

  test('a command that ignores TERM is killed after its grace', async () => {
    const files = await job(`trap '' TERM; ${forever}`, { grace: '200ms' });
    const wrapper = files.start();
    await files.ready();
    process.kill(wrapper.pid, 'SIGTERM');
    await wrapper;
    expect(files.exitRecord()).toMatchObject({ code: 137, why: 'signal' });
  });

  test('neither a grandchild nor a timer outlives the record', async () => {
    const files = await job('sleep 600 & echo $!', { timeout: '1h', resources: { time: '2h' }, grace: '200ms' });
    await files.start();
    const left = [identify(Number(files.printed())), ...files.claim().timers];
    expect(left).toHaveLength(3);
    await until('all are gone', () => !left.some(isAlive));
    expect(files.judged().outcome).toBe('succeeded');
  });

  /** One is in another group, one is an orphan in another session, and one has no variables either. All ignore TERM. */
  const escapes = [
    `timeout 600 sh -c "$0" &`,
    `(setsid sh -c "$0" &);`,
    `env -i "$(command -v setsid)" /bin/sh -c "$0" &`,
  ];
  const escaping = (count, then) => [
    'sh',
    '-c',
    `${escapes.slice(0, count).join(' ')} ${then}`,
    `trap '' TERM; echo pid $$; exec sleep 600`,
  ];
  const pidsOf = (files) => [...files.printed().matchAll(/pid (\d+)/g)].map(([, pid]) => identify(Number(pid)));

  test.each([
    ['TERM', 3, (files, wrapper) => process.kill(wrapper.pid, 'SIGTERM')],
    ['its own end', 2, (files) => writeFileSync(join(files.out, 'end'), '')],
    ['the end of a wrapper that was killed', 3, (files, wrapper) => process.kill(wrapper.pid, 'SIGKILL')],
  ])('no descendant outlives %s, in any group or session', async (how, count, end) => {
    const command = escaping(count, 'until [ -e "$LONGHAUL_OUT/end" ]; do sleep 0.05; done');
    const files = await job('', { command, grace: '200ms' });
    const wrapper = files.start();
    const pids = await until('all have started', () => pidsOf(files).length === count && pidsOf(files));
    end(files, wrapper);
    await wrapper;
    if (how.includes('killed')) {
      files.killLeftovers();
      await until('all are gone', () => !pids.some(isAlive));
    }
    expect(pids.filter(isAlive)).toEqual([]);
  });

  test('the warning goes to the topmost program that catches it, and not to its parent or its children', async () => {
    const trainer = `
      const worker = require('child_process').spawn('sleep', ['600']);
      worker.on('exit', (_, signal) => console.log('worker', signal));
      process.on('SIGUSR2', () => setTimeout(() => worker.kill('SIGKILL'), 300));
      console.log('ready')`;
    const command = ['sh', '-c', '"$0" -e "$1"; echo after', process.execPath, trainer];
    const files = await job('', { command, resumable: { signal: 'USR2' } });
    const wrapper = files.start();
    await files.ready();
    process.kill(wrapper.pid, 'SIGUSR1');
    await wrapper;
    expect([files.printed(), files.judged().outcome]).toEqual(['ready\nworker SIGKILL\nafter\n', 'interrupted']);
  });

  test("bash's trap on EXIT does not draw the warning, and an earlier program's finish does not count", async () => {
    const trainer = `process.on('SIGUSR2', () => process.exit()); setInterval(() => {}, 1000); console.log('ready')`;
    const script = `trap 'echo tidied' EXIT; sh -c 'echo $$ >"$LONGHAUL_FINISHED"'; "$0" -e "$TRAINER"; echo after`;
    const command = ['/bin/bash', '-c', script, process.execPath];
    const files = await job('', { command, env: { TRAINER: trainer }, resumable: { signal: 'USR2' } });
    const wrapper = files.start();
    await files.ready();
    process.kill(wrapper.pid, 'SIGUSR1');
    await wrapper;
    expect([files.printed(), files.judged().outcome]).toEqual(['ready\nafter\ntidied\n', 'interrupted']);
  });

  test('a resumable job takes a pre-emption for its warning, and has succeeded if it says that it has finished', async () => {
    const files = await job(`trap 'touch "$LONGHAUL_FINISHED"; exit 0' USR1; ${forever}`, { resumable: true });
    const wrapper = files.start();
    await files.ready();
    process.kill(wrapper.pid, 'SIGTERM');
    await wrapper;
    expect(files.judged()).toEqual({ outcome: 'succeeded' });
  });

  test('the time limit holds when the wrapper is dead', async () => {
    const files = await job(forever, { timeout: '2s' });
    const wrapper = files.start();
    await until('its timer is set', () => files.claim()?.timers.length && files.claim().command);
    process.kill(wrapper.pid, 'SIGKILL');
    await until('the command has ended', () => !isAlive(files.claim().command));
    expect(files.judged().outcome).toBe('timed-out');
  });

  test('a signal to every process, as Slurm sends, is not taken for the time limit', async () => {
    const files = await job(forever, { timeout: '1h' });
    const wrapper = files.start();
    await files.ready();
    await until('its timer is set', () => files.claim().timers.length);
    for (const leader of leaders(files.claim())) signalGroup(leader, 'SIGTERM');
    await wrapper;
    expect(files.exitRecord().why).toBe('signal');
  });

  test('a record that cannot be written is tried until it can be', async () => {
    const files = await job('echo ready');
    symlinkSync('/dev/full', `${files.stem}.exit`);
    const wrapper = files.start();
    await files.ready();
    await until('the command has ended', () => !existsSync(`/proc/${files.claim().command.pid}`));
    rmSync(`${files.stem}.exit`);
    expect((await wrapper).exitCode).toBe(0);
    expect(files.judged().outcome).toBe('succeeded');
  });

  test('a job on one node of its own still has the variables of a job on several', async () => {
    const files = await job('echo $NODE_RANK/$NNODES $MASTER_PORT >"$LONGHAUL_OUT/seen"', { resources: { nodes: 1 } });
    await files.start();
    expect(readFileSync(join(files.out, 'seen'), 'utf8')).toMatch(/^0\/1 2\d{4}\n$/);
  });
}
