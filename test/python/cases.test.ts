import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { root, useLab } from '../support/lab.js';

const lab = useLab();

/** Runs a spec in a copy of its case's folder, from that folder. */
async function run(name, spec, ...options) {
  const { dir, name: runName } = lab.project('');
  cpSync(join(root, 'test/python/cases', name), dir, { recursive: true });
  const { stdout } = await lab.cli(['run', spec, '--name', runName, '--json', ...options], { cwd: dir });
  const status = JSON.parse(stdout);
  return { status, name: runName, rows: status.state ? await lab.json('export', runName) : undefined };
}

test.each([
  ['printed', 'colon.yaml', [0.41]],
  ['printed', 'keras.yaml', [0.5]],
  ['printed', 'lightgbm.yaml', [0.25]],
  ['printed', 'logging.yaml', [0.9]],
  ['printed', 'percent.yaml', [93.1]],
  ['printed', 'trainer-bare.yaml', [0.41]],
  ['printed', 'trainer-quoted.yaml', [0.41]],
  ['two-losses', 'named.yaml', [0.5]],
  ['csv', 'new-header.yaml', [0.41]],
  ['csv', 'quoted-newline.yaml', [0.41]],
  ['csv', 'tensor.yaml', [0.41]],
  ['csv', 'thousands.yaml', [1204.5]],
  ['tensorboard-folders', 'named.yaml', [0.5]],
  ['wandb-sweep-id', 'sweep.yaml', [0.0625, 0.015625]],
  ['wandb-folds', 'sweep.yaml', [expect.closeTo(0.81, 9), expect.closeTo(0.7, 9)]],
  ['wandb-summary', 'sweep.yaml', [0.45]],
  ['wandb-define-metric', 'sweep.yaml', [0.9]],
  ['wandb-tensorboard', 'sweep.yaml', [0.25]],
  ['wandb-preempting', 'sweep.yaml', [0.2]],
  ['spec-in-subfolder', 'sweeps/sweep.yaml', [0.25, 0.5]],
  ['shared-checkpoint', 'sweep.yaml', [0.9, 0.6]],
  ['list-values', 'sweep.yaml', [96, 224]],
  ['hydra', 'now.yaml', [1]],
  ['hydra', 'values.yaml', [1, 1, 1, 1, 1]],
])('%s/%s scores %j', async (name, spec, values) => {
  expect((await run(name, spec)).rows).toMatchObject(values.map((value) => ({ state: 'completed', value })));
});

test("the echo of a script's arguments gives no metric", async () => {
  const [{ value, metrics }] = (await run('printed-args', 'sweep.yaml')).rows;
  expect([value, metrics]).toEqual([0.72, { f1: 0.72 }]);
});

test('a row with a cell too many is not read by position, and status says so', async () => {
  expect((await run('csv', 'extra-cell.yaml')).status).toMatchObject({
    best: { value: 0.41 },
    warnings: ['extra-cell.csv: A row of 4 cells under a header of 3 names was not read.'],
  });
});

test.each([
  ['two-losses', 'loss could be train loss (0.3) or val loss (0.5)'],
  ['tensorboard-folders', 'epoch_loss could be train/epoch_loss (0.125) or validation/epoch_loss (0.5)'],
])('%s/bare.yaml fails, naming both series', async (name, reason) => {
  const failure = { state: 'failed', reason: expect.stringContaining(reason) };
  expect(await run(name, 'bare.yaml')).toMatchObject({ status: failure, rows: [{ ...failure, value: null }] });
});

test("a progress bar's redraws are no reports", async () => {
  const { rows, name } = await run('tqdm-redraws', 'sweep.yaml');
  expect(rows).toMatchObject([{ value: 0.18 }, {}, { state: 'completed', value: 0.16 }]);
  const history = await lab.json('export', name, '--history');
  const best = history.filter(({ trial, name }) => trial === 'trial-0003' && name === 'val_loss');
  expect(best.map(({ step }) => step)).toEqual([1, 2, 3, 4, 5]);
  expect(rows[1]).toMatchObject({ state: 'pruned', reason: expect.stringContaining('at band 3') });
});

test('a trial that is NaN from the start is pruned as any bad one is', async () => {
  const pruned = { state: 'pruned', reason: expect.stringContaining('at band 2') };
  const { rows } = await run('nan-from-start', 'sweep.yaml');
  expect(rows).toMatchObject([{ state: 'completed', value: 0.005 }, pruned, { ...pruned, diverged: true }]);
});

test('a script that finishes its W&B run with an exit code has failed', async () => {
  expect(await run('wandb-exit-code', 'sweep.yaml')).toMatchObject({
    status: { best: { value: 0.4, params: { batch: 32 } } },
    rows: [{ state: 'completed' }, { state: 'failed', reason: 'ended its W&B run with exit_code=1' }],
  });
});

test('a bare None among values is text, as W&B reads it', async () => {
  const { jobs } = (await run('bare-none', 'sweep.yaml', '--dry-run')).status;
  expect(jobs.map(({ params }) => params.norm)).toEqual(['None', null, 'batch']);
});

test.each([
  ['model-folders', { 'checkpoint-500': 0.7, 'checkpoint-1000': 0.8 }],
  ['model-names', { small: 0.6, medium: 0.7, large: 0.8 }],
])('%s has %j', async (name, scores) => {
  const { rows } = await run(name, 'eval.yaml');
  expect(Object.fromEntries(rows.map(({ model, metrics }) => [model, metrics.accuracy]))).toEqual(scores);
});
