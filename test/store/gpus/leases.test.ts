import { mkdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { leaseGpus } from '../../../store/gpus/leases.js';
import { Home } from '../../../store/home.js';
import { identify } from '../../../store/processes.js';
import { batchOf, useJobRuns } from '../../activities/jobs/support.js';

const newRun = useJobRuns();

function host(jobs) {
  const run = newRun({});
  const { attempts } = batchOf(run, jobs);
  for (const { dir, script } of attempts) {
    mkdirSync(dir, { recursive: true });
    writeFileSync(script, '');
  }
  const home = new Home(join(run.specDir, 'home'));
  return {
    attempts,
    folder: home.path('gpus', hostname()),
    lease: (attempt, gpus, devices = ['0']) =>
      leaseGpus(
        home,
        attempt,
        gpus,
        devices.map((name) => (name.id ? name : { name, id: name })),
      ),
  };
}

test('jobs that race for devices never get more than there is', async () => {
  const { attempts, lease } = host(12);
  const leases = await Promise.all(attempts.map((attempt) => lease(attempt, 1 / 3, ['0', '1'])));
  expect(leases.flatMap((devices) => devices ?? []).sort()).toEqual(['0', '0', '0', '1', '1', '1']);
});

test('fractions are packed, so that whole devices stay free', async () => {
  const { attempts, lease } = host(3);
  const leases = [];
  for (const [index, gpus] of [0.5, 0.5, 1].entries()) leases.push(await lease(attempts[index], gpus, ['0', '1']));
  expect(leases).toEqual([['0'], ['0'], ['1']]);
});

test('a lease outlasts a dead wrapper for as long as its command lives', async () => {
  const {
    attempts: [first, second],
    lease,
  } = host(2);
  const { host: name, boot, pid, start } = identify();
  const claim = (commandStart) => `host=${name}\nboot=${boot}\nwrapper=${pid} 1\ncommand=${pid} ${commandStart}\n`;
  await lease(first, 1);
  writeFileSync(`${first.stem}.claim`, claim(start));
  expect(await lease(second, 1)).toBeUndefined();
  writeFileSync(`${first.stem}.claim`, claim('1'));
  expect(await lease(second, 1)).toEqual(['0']);
});

test('stray files among the tables are passed over', async () => {
  const { attempts, lease, folder } = host(2);
  mkdirSync(folder, { recursive: true });
  for (const name of ['.nfs0001', 'notes.txt', '7.json~', '09.json']) writeFileSync(join(folder, name), '');
  expect([await lease(attempts[0], 1), await lease(attempts[1], 1)]).toEqual([['0'], undefined]);
});

test('a device is leased once, whatever each shell calls it', async () => {
  const { attempts, lease } = host(4);
  const known = (name, index) => ({ name, id: `GPU-${index}a`, index });
  expect(await lease(attempts[0], 1, [known('0', '0')])).toEqual(['0']);
  expect(await lease(attempts[1], 1, ['1'])).toEqual(['1']);
  const byUuid = ['0', '1', '2'].map((index) => known(`GPU-${index}`, index));
  expect(await lease(attempts[2], 1, byUuid)).toEqual(['GPU-2']);
  expect(await lease(attempts[3], 1, byUuid)).toBeUndefined();
});
