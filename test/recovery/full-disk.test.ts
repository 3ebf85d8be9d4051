import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { gridOf, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
let holder;
let disk;

// A small file system in a namespace of its own needs no root, and /proc lets other processes reach it.
beforeAll(async () => {
  const mountPoint = join(lab.dir, 'small');
  mkdirSync(mountPoint);
  const script = 'mount -t tmpfs -o size=2m tmpfs "$0" && echo mounted && exec cat';
  holder = execa('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, mountPoint]);
  await Promise.race([once(holder.stdout, 'data'), holder]);
  disk = `/proc/${holder.pid}/root${mountPoint}`;
});
afterAll(() => holder.stdin.end() && holder);

const fill = () => expect(() => writeFileSync(join(disk, 'filler'), Buffer.alloc(3_000_000))).toThrow('ENOSPC');
const free = () => rmSync(join(disk, 'filler'));

test('a full disk gives a one-line cause, and once there is room nothing has been lost or repeated', async () => {
  const { spec, ledger } = lab.project((ledger) => ({
    ...gridOf(4),
    concurrency: 2,
    output: join(disk, 'run'),
    // It reports before the disk fills, since a command that cannot write its own output has failed.
    command: [
      'sh',
      '-c',
      'echo loss=1 && exec "$@"',
      'sh',
      ...ledger.command('${params.n}', { gated: true, work: 'true' }),
    ],
  }));
  fill();
  expect(await lab.cli(['run', spec])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/^longhaul: The disk that holds \S+ is full[^\n]*$/),
  });
  free();

  const running = lab.cli(['run', spec]);
  let said = '';
  running.stderr.on('data', (chunk) => (said += chunk));
  await ledger.untilStarted(2);
  fill();
  ledger.open();
  await until('it says what is wrong', () => /^Waiting: The disk that holds \S+ is full/m.test(said));
  free();

  expect(await running).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('4 completed') });
  expect(ledger.starts().sort()).toEqual(['1', '2', '3', '4']);
  expect(said).not.toMatch(/^\s+at /m);
});
