import { chmodSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { judgeFolder } from '../../cli/doctor/state-folder.js';
import { findTemporal } from '../../workers/service/temporal-program.js';
import { useLab } from '../support/lab.js';
import { useScratch } from '../support/scratch.js';

const [lab, scratch] = [useLab(), useScratch()];

// Any scheduler that this machine really has is kept off PATH, so that the tests ask it nothing.
const tools = scratch();
beforeAll(async () => {
  const names = readdirSync('/usr/bin').filter((name) => !/^(sbatch|squeue|condor_|kubectl|temporal)/.test(name));
  for (const name of names) symlinkSync(join('/usr/bin', name), join(tools, name));
  symlinkSync(await findTemporal(() => undefined), join(tools, 'temporal'));
});

/** `programs` are shell scripts that come first on PATH. */
async function doctor(args = [], { programs = {}, env, cwd = scratch() } = {}) {
  const bin = scratch();
  for (const [name, script] of Object.entries(programs))
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const { stdout, exitCode } = await lab.cli(['doctor', '--json', ...args], {
    cwd,
    env: { PATH: `${bin}:${tools}`, ...env },
  });
  const { checks = [], error } = JSON.parse(stdout);
  return { exitCode, error, ...Object.fromEntries(checks.map((check) => [check.name, check])) };
}

const failed = (detail, remedy) => ({
  status: 'failed',
  detail: expect.stringMatching(detail),
  remedy: expect.stringMatching(remedy),
});

test('a new set-up is well, and checking it makes and starts nothing', async () => {
  const parent = scratch();
  expect(await doctor([], { env: { LONGHAUL_HOME: join(parent, 'home') } })).toMatchObject({
    exitCode: 0,
    temporal: { status: 'ok', detail: expect.stringContaining('temporal version') },
    service: { status: 'ok', detail: expect.stringContaining('not running') },
    local: { status: 'ok' },
  });
  expect(readdirSync(parent)).toEqual([]);
});

test('each fault comes with its remedy, and none hides another', async () => {
  const home = join(scratch(), 'home');
  mkdirSync(home);
  chmodSync(home, 0o777);
  const programs = {
    temporal: 'echo "exec format error" >&2; exit 1',
    ...Object.fromEntries(['sbatch', 'scancel', 'scontrol'].map((name) => [name, 'exit 0'])),
    squeue: 'echo "Unable to contact slurm controller" >&2; exit 1',
    condor_submit: 'exit 0',
    kubectl: 'case $1 in config) echo https://cluster.example ;; *) echo no; exit 1 ;; esac',
  };
  expect(await doctor([], { programs, env: { LONGHAUL_HOME: home } })).toMatchObject({
    exitCode: 1,
    temporal: failed('exec format error', 'Remove .*temporal'),
    'state folder': failed('other users can write', `chmod 700 ${home}`),
    slurm: failed('Unable to contact slurm controller', 'squeue'),
    htcondor: failed('not on PATH: condor_q', 'access point'),
    kubernetes: failed('does not let you create Jobs', 'right to create Jobs'),
    local: { status: 'ok' },
  });
});

test('a scheduler that is installed and not set up is a fault only to one who asks for it', async () => {
  const programs = {
    ...Object.fromEntries(['sbatch', 'scancel', 'scontrol'].map((name) => [name, 'exit 0'])),
    squeue: 'echo "squeue: fatal: Could not establish a configuration source" >&2; exit 1',
  };
  expect(await doctor([], { programs })).toMatchObject({ exitCode: 0, slurm: { status: 'warning' } });
  expect(await doctor(['--backend', 'slurm'], { programs })).toMatchObject({ exitCode: 1 });
});

test("Temporal's settings that cannot be read hide no other check", async () => {
  const env = { TEMPORAL_CONFIG_FILE: join(scratch(), 'temporal.toml') };
  writeFileSync(env.TEMPORAL_CONFIG_FILE, '[profile');
  expect(await doctor([], { env })).toMatchObject({
    service: failed('settings cannot be read', 'Correct'),
    local: { status: 'ok' },
  });
});

test.each([
  ['NFS', { type: 0x6969, freeBytes: 1e12 }, 'warning'],
  ['in memory', { type: 0x01021994, freeBytes: 1e12 }, 'warning'],
  ['only 5 MB free', { type: 0xef53, freeBytes: 5e6 }, 'failed'],
  ['another user', { type: 0xef53, freeBytes: 1e12, permissions: { isOwn: false, mode: 0o700 } }, 'failed'],
])('a state folder is questioned for: %s', (detail, facts, status) => {
  expect(judgeFolder('/state', facts)).toEqual({
    status,
    detail: expect.stringContaining(detail),
    remedy: expect.stringContaining('LONGHAUL_HOME'),
  });
});

test('--backend runs a real job, which leaves nothing behind', async () => {
  const cwd = scratch();
  expect(await doctor(['--backend', 'local'], { cwd })).toMatchObject({
    exitCode: 0,
    'local job': { status: 'ok', detail: expect.stringContaining('read and wrote its run folder') },
  });
  expect(readdirSync(cwd)).toEqual([]);
  expect(await lab.json('status')).toEqual([]);
  expect((await doctor()).service).toMatchObject({
    status: 'ok',
    detail: expect.stringContaining('up, with Temporal'),
  });
});

test('a job that ends well without writing to its folder is a failure, and is kept', async () => {
  const cwd = scratch();
  expect(await doctor(['--backend', 'local', '--set', 'command=sleep 0'], { cwd })).toMatchObject({
    exitCode: 1,
    'local job': failed('wrote nothing', 'a folder that the nodes mount'),
  });
  expect(readdirSync(cwd)).toEqual([expect.stringMatching(/^doctor-local-/)]);
});

test('a job that outlasts --wait is cancelled', async () => {
  const cwd = scratch();
  const found = await doctor(['--backend', 'local', '--set', 'command=sleep 600', '--wait', '1s'], { cwd });
  expect(found).toMatchObject({ exitCode: 1, 'local job': failed('was cancelled', 'raise --wait') });
  expect(await lab.json('wait', readdirSync(cwd)[0])).toMatchObject({ state: 'cancelled' });
});

test.each([
  [['--backend', 'slrum'], /Did you mean "slurm"/],
  [['--set', 'backend.partition=gpu'], /Add --backend/],
  [['--wait', 'soon'], /^--wait /],
])('%j is refused with advice', async (args, advice) => {
  expect(await doctor(args)).toEqual({ exitCode: 2, error: expect.stringMatching(advice) });
});
