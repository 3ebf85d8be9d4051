import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { gridOf, useLab } from '../support/lab.js';

const lab = useLab();

test('a metric that could mean two series fails the first trial while it runs, and no other starts', async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    ...gridOf(3),
    concurrency: 1,
    command: ledger.command('${params.n}', { work: 'echo train loss: 0.3, val loss: 0.5; sleep 600' }),
  }));
  const reason = 'loss could be train loss (0.3) or val loss (0.5). Set metric.name to the one that you mean';
  expect(await lab.json('run', spec)).toMatchObject({ state: 'failed', reason: expect.stringContaining(reason) });
  expect(await lab.json('export', name)).toMatchObject([{ state: 'failed', reason, value: null }]);
  expect(ledger.starts()).toEqual(['1']);
});

test("early stopping compares a stage's curve with that stage's in other trials", async () => {
  // The second trial is ahead in the first stage, though behind the first trial's second. The third is behind in both.
  const pretrain = 'echo loss=$((${params.n} == 2 ? 5 : 6 * ${params.n}))';
  const { spec, name } = lab.project({
    ...gridOf(3),
    concurrency: 1,
    early_terminate: { type: 'asha' },
    stages: [
      { name: 'pretrain', command: ['sh', '-c', `${pretrain}; sleep $((\${params.n} == 3 ? 600 : \${params.n} - 1))`] },
      { name: 'tune', command: ['sh', '-c', 'echo loss=$((3 - ${params.n}))'] },
    ],
  });
  await lab.json('run', spec);
  expect(await lab.json('export', name)).toMatchObject([
    { state: 'completed', value: 2 },
    { state: 'completed', value: 1 },
    { state: 'pruned', reason: expect.stringContaining('its value 18 was worse than the threshold 5') },
  ]);
});

test('export gives what held at the scoring step, from several files and in a folder of its own', async () => {
  const train = `#!/bin/sh
printf 'epoch,loss,acc\\n1,3,0.1\\n2,1,0.5\\n3,nan,0.9\\n' >log.csv
echo '{"size": 7}' >"$1/eval [1].json"
echo "Scored a BLEU of 12.5 in $PWD"`;
  const project = lab.project(
    {
      ...gridOf(1),
      command: ['./train.sh', '${trial_dir}'],
      cwd: '${out}/work',
      metrics_from: ['work/*.csv', '${trial_dir}/eval [1].json'],
      metrics_pattern: String.raw`BLEU of (?P<bleu>[\d.]+)`,
    },
    { 'train.sh': train },
  );
  expect(await lab.json('run', project.spec)).toMatchObject({ state: 'completed', warnings: [] });
  const csv = async (...options) =>
    parse((await lab.cli(['export', project.name, '--format', 'csv', ...options])).stdout, { columns: true });
  const [[row], [cells], history, historyCells] = await Promise.all([
    lab.json('export', project.name),
    csv(),
    lab.json('export', project.name, '--history'),
    csv('--history'),
  ]);
  const dir = join(project.runDir, 'jobs/trial-0001/out');
  expect(row).toMatchObject({
    value: 1,
    step: 2,
    diverged: true,
    dir,
    metrics: { loss: 'NaN', acc: 0.9, size: 7, bleu: 12.5 },
  });
  expect(row.atBest).toEqual({ epoch: 2, loss: 1, acc: 0.5 });
  expect(cells).toMatchObject({ step: '2', loss: '1', acc: '0.5', 'last.acc': '0.9', 'last.size': '7' });
  const losses = (rows) =>
    rows.filter(({ name }) => name === 'loss').map(({ trial, step, value }) => `${trial} ${step} ${value}`);
  expect([losses(history), losses(historyCells)]).toEqual(
    Array(2).fill(['trial-0001 1 3', 'trial-0001 2 1', 'trial-0001 3 NaN']),
  );
});

test('metrics shows what would be read from a file, and refuses a bad path or pattern', async () => {
  const { dir } = lab.project('', { 'train.log': 'val loss: 3\nval loss: 1\nval loss: 2\nso we got to 7 points\n' });
  const log = join(dir, 'train.log');
  const [plain, matched, ...refused] = await Promise.all([
    lab.json('metrics', log),
    lab.json('metrics', log, '--pattern', String.raw`(?<points>\d+) points`),
    lab.cli(['metrics', join(dir, 'none.log')]),
    lab.cli(['metrics', log, '--pattern', '(']),
  ]);
  expect(plain).toEqual({
    series: [{ name: 'val loss', reports: 3, first: 3, last: 2, min: 1, max: 3 }],
    warnings: [],
  });
  expect(matched.series.map(({ name }) => name)).toEqual(['points', 'val loss']);
  expect(refused).toMatchObject([
    { exitCode: 2, stderr: expect.stringContaining('none.log is neither a file nor a folder') },
    { exitCode: 2, stderr: expect.stringContaining('--pattern is not a regular expression') },
  ]);
});
