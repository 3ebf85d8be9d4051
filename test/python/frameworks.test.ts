import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { root, useLab } from '../support/lab.js';

const lab = useLab();
const scripts = join(root, 'test/python/scripts');
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Each trial's row, with its reports by name. */
async function trialsOf({ name }, spec) {
  const status = await lab.json('run', spec, '--name', name);
  expect(status).toMatchObject({ state: 'completed', failures: [] });
  const [rows, history] = await Promise.all([lab.json('export', name), lab.json('export', name, '--history')]);
  return rows.map((row) => ({
    ...row,
    curve: (name) => history.flatMap((one) => (one.trial === row.trial && one.name === name ? one.value : [])),
  }));
}

function sweep(script, metric, values, settings) {
  const parameters = Object.fromEntries(Object.entries(values).map(([name, values]) => [name, { values }]));
  const spec = { program: join(scripts, script), cwd: '${out}', method: 'grid', metric: { name: metric }, parameters };
  const project = lab.project({ ...spec, ...settings });
  return trialsOf(project, project.spec);
}

function expectScoredBy({ value, curve }, metric, record, epochs) {
  expect(record).toHaveLength(epochs);
  expect([value, curve(metric)]).toEqual([Math.min(...record), record]);
}

test("the Lightning and Hydra example has the numbers of Lightning's own CSV file", async () => {
  const project = lab.project('');
  cpSync(join(root, 'examples/lightning'), project.dir, { recursive: true, filter: (path) => !path.endsWith('/runs') });
  const trials = await trialsOf(project, join(project.dir, 'sweep.yaml'));
  expect(trials).toHaveLength(2);
  for (const trial of trials) {
    const logged = parse(readFileSync(join(trial.dir, 'logs/csv/version_0/metrics.csv')), {
      columns: true,
      cast: true,
    });
    const epochs = logged.filter(({ val_loss }) => val_loss !== '');
    expectScoredBy(
      trial,
      'val_loss',
      epochs.map(({ val_loss }) => val_loss),
      6,
    );
    const { step, val_acc, epoch } = epochs.find(({ val_loss }) => val_loss === trial.value);
    expect(trial).toMatchObject({ step, atBest: { val_acc, epoch } });
    expect(trial.metrics).not.toHaveProperty('hp_metric');
  }
  expect(trials[1].atBest.val_acc).toBeGreaterThan(0.9);
});

test.each([
  ['eval_loss', 'none'],
  ['eval/loss', 'wandb,tensorboard,mlflow'],
])("Hugging Face's Trainer has the numbers of its own state as %s, reporting to %s", async (metric, reportTo) => {
  const [trial] = await sweep('trainer.py', metric, { lr: [0.01], report_to: [reportTo] });
  const logged = readJson(trial.dir, 'model/trainer_state.json').log_history;
  expectScoredBy(
    trial,
    metric,
    logged.flatMap(({ eval_loss }) => eval_loss ?? []),
    3,
  );
  expect(trial.curve('run-1/' + metric)).toHaveLength(1);
  expect(trial.curve('loss')).toEqual(logged.flatMap(({ loss }) => loss ?? []));
  expect(
    Object.keys(trial.metrics)
      .filter((name) => /loss|beta/.test(name))
      .sort(),
  ).toEqual([metric, 'loss', 'train_loss']);
});

test("an MLflow script has the numbers of its own run, and not those of a nested run or a model's copies", async () => {
  for (const trial of await sweep('tracked.py', 'mae', { lr: [0.001, 0.01] }))
    expectScoredBy(trial, 'mae', readJson(trial.dir, 'record.json'), 3);
});

test('a script that only prints has the numbers that it printed, and not its arguments or its progress bar', async () => {
  for (const trial of await sweep('plain.py', 'val_loss', { lr: [0.01, 0.05] })) {
    expectScoredBy(trial, 'val_loss', readJson(trial.dir, 'record.json'), 3);
    expect(trial.curve('train loss')).toHaveLength(3);
  }
});

test('under both package names, with no logger or with three, each Lightning fit is a run and each report counts once', async () => {
  const values = { package: ['lightning.pytorch', 'pytorch_lightning'], logging: ['none', 'all'] };
  const trials = await sweep('folds.py', 'val_loss', values);
  expect(trials.map(({ value, curve }) => [value, curve('val_loss')])).toEqual(
    Array(4).fill([1.5, [3, 2, 1, 4, 3, 2]]),
  );
});

test.each([
  ['xgboost', 'val-rmse', 4],
  ['lightgbm', "valid_0's l2", 3],
  ['keras', 'val_loss', 3],
  ['keras', 'validation/epoch_loss', 20],
])('%s gives %s once a round', async (library, metric, digits) => {
  const command = [process.env.KERAS_PYTHON, join(scripts, 'verbose.py'), library];
  const [trial] = await sweep('verbose.py', metric, { n: [1] }, { command });
  const record = readJson(trial.dir, 'record.json');
  expect(trial.curve(metric)).toEqual(record.map((value) => expect.closeTo(value, digits)));
});
