import { useLab } from '../support/lab.js';
import { evalSpec, modelFiles, putModel } from '../support/league.js';
import { until } from '../support/until.js';

const lab = useLab();

test('run, typed again, evaluates only what is new', async () => {
  const project = lab.project((ledger) => evalSpec(ledger, { settle: '100ms' }), modelFiles(10, 'crash'));
  expect(await lab.json('run', project.spec)).toMatchObject({
    state: 'completed',
    counts: { completed: 1, failed: 1 },
  });

  project.write('models/m10.txt', '30\n');
  await lab.json('run', project.spec);

  expect(project.ledger.starts().toSorted()).toEqual(['m1', 'm10', 'm2']);
  expect(await lab.json('export', project.name)).toMatchObject([
    { model: 'm1', state: 'completed', metrics: { score: 10 } },
    { model: 'm2', state: 'failed', reason: 'exited with code 1' },
    { model: 'm10', state: 'completed', metrics: { score: 30 } },
  ]);
});

test('a Schedule evaluates each model once over several ticks', async () => {
  const project = lab.project((ledger) => evalSpec(ledger), modelFiles(1));
  const { name, ledger } = project;
  const ends = () => [1, 2, 3].filter((number) => project.record(`events/000${number}.json`)?.type === 'end').length;

  await lab.json('schedule', project.spec, '--every', '1s');
  await until('the first tick has ended', () => ends() === 1);
  putModel(project, 'm2', 2);
  await until('another tick has ended', () => ends() === 2);

  expect(await lab.json('status', name)).toMatchObject({ counts: { completed: 2 }, scheduled: { when: 'every 1s' } });
  expect(await lab.json('unschedule', name)).toEqual({ name, removed: true });
  expect(ledger.starts()).toEqual(['m1', 'm2']);
});

test('an eval that finds no model fails, and so does a job that gives nothing; a folder is one model', async () => {
  const project = lab.project({
    kind: 'eval',
    models: 'out/checkpoint-*',
    settle: 0,
    command: ['cat', '${model}/score'],
  });
  expect(await lab.cli(['run', project.spec])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('No model was found at out/checkpoint-*'),
  });

  project.write('out/checkpoint-1/score', 'accuracy=0.5');
  project.write('out/checkpoint-2/score', 'all done');
  expect(await lab.json('run', project.spec)).toMatchObject({ state: 'completed' });
  project.write('out/checkpoint-1/shards/2.bin', 'more');
  await lab.json('run', project.spec);
  expect(await lab.json('export', project.name)).toMatchObject([
    { model: 'checkpoint-1', metrics: { accuracy: 0.5 }, lost: 'overwritten' },
    { model: expect.stringMatching(/^checkpoint-1@/), state: 'completed' },
    { state: 'failed', reason: expect.stringContaining('left nothing in ${out}; its last line was "all done"') },
  ]);
});
