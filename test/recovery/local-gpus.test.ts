import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { gridOf, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab({ CUDA_VISIBLE_DEVICES: '4,7' });

function sweep(trials, gpus, settings) {
  const noteDevices = ['sh', '-c', 'exec "$@" "${params.n}@$CUDA_VISIBLE_DEVICES"', '-'];
  return lab.project((ledger) => ({
    ...gridOf(trials),
    resources: { gpus },
    command: [...noteDevices, ...ledger.command('', { gated: true }).slice(0, -1)],
    ...settings,
  }));
}

const devicesOf = ({ ledger }) => ledger.starts().map((id) => id.split('@')[1]);
const start = (project) => lab.json('run', project.spec, '--detach');
const untilWaiting = (project) =>
  until('a job waits for a GPU', () => project.read('cache/controller.json')?.includes("hold this host's 2 GPUs"));

test('runs share the devices, through the death of the worker, and a job that wants both has its turn', async () => {
  const [halves, both] = [sweep(5, 0.5, { concurrency: 5 }), sweep(1, 2)];
  await start(halves);
  await halves.ledger.untilStarted(4);
  expect(devicesOf(halves).sort()).toEqual(['4', '4', '7', '7']);

  await lab.kill('worker');
  await start(both);
  await Promise.all([halves, both].map(untilWaiting));
  expect([halves.ledger.starts().length, both.ledger.starts().length]).toEqual([4, 0]);

  halves.ledger.open();
  await both.ledger.untilStarted(1);
  expect(halves.ledger.starts()).toHaveLength(halves.ledger.ends().length);
  expect(devicesOf(both)).toEqual(['4,7']);
  both.ledger.open();
  for (const { name } of [halves, both]) expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
});

test('a job that is cancelled while it waits for a GPU never starts, and one that needs none does not wait', async () => {
  const [holder, waiter, none] = [sweep(1, 2), sweep(1, 1), sweep(1, 0)];
  await start(holder);
  await holder.ledger.untilStarted(1);
  await start(waiter);
  await untilWaiting(waiter);
  none.ledger.open();
  await lab.json('run', none.spec);
  expect(devicesOf(none)).toEqual(['']);

  for (const { name } of [waiter, holder]) {
    await lab.cli(['cancel', name]);
    expect(await lab.json('wait', name)).toMatchObject({ state: 'cancelled' });
  }
  expect(waiter.ledger.starts()).toEqual([]);
});

test('more GPUs than the host has are refused, with a remedy', async () => {
  const project = lab.project({ kind: 'job', command: ['true'], resources: { gpus: 3 } });
  expect((await lab.json('run', project.spec)).reason).toMatch(
    /is 3, but this host has 2 GPUs to offer\. Ask for fewer/,
  );
});

test('the devices that the driver lists set the default concurrency', async () => {
  const project = sweep(1, 0.25);
  project.write('bin/nvidia-smi', '#!/bin/sh\nprintf "GPU %s: A100 (UUID: GPU-%s)\\n" 0 a 1 b 2 c\n');
  const env = { CUDA_VISIBLE_DEVICES: undefined, PATH: `${join(project.dir, 'bin')}:${process.env.PATH}` };
  const { stdout } = await lab.cli(['run', project.spec, '--dry-run', '--json'], { env });
  expect(JSON.parse(stdout)).toMatchObject({ concurrency: 12 });
});
