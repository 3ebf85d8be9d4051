import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { useLab } from '../support/lab.js';

const lab = useLab();

/** Wider is more accurate, slower and larger. More heads only cost time. */
const work = [
  'echo accuracy=$((${params.hidden} * 10 + ${seed}))',
  'echo latency_ms=$((${params.hidden} + ${params.heads}))',
  'echo memory_gb=$((${params.hidden} * 5))',
].join('; ');

test('a sweep keeps its requirements and constraints and names its front, and another learns from it', async () => {
  const common = (ledger) => ({
    command: ledger.command('${params.hidden}/${params.heads}', { work }),
    concurrency: 2,
    parameters: { hidden: { values: [4, 6, 9] }, heads: { values: [2, 3, 4] } },
    require: ['hidden % heads == 0'],
    constraints: ['memory_gb <= 40'],
  });
  const first = lab.project((ledger) => ({
    ...common(ledger),
    method: 'grid',
    repeats: 2,
    metrics: [
      { name: 'accuracy', goal: 'maximize' },
      { name: 'latency_ms', goal: 'minimize' },
    ],
  }));
  expect(await lab.json('run', first.spec, '--dry-run')).toMatchObject({ trials: 10 });
  const front = [
    { params: { hidden: 6, heads: 2 }, values: { accuracy: 60.5, latency_ms: 8 }, n: 2 },
    { params: { hidden: 4, heads: 2 }, values: { accuracy: 40.5, latency_ms: 6 }, n: 2 },
  ];
  expect(await lab.json('run', first.spec)).toMatchObject({ state: 'completed', total: 10, infeasible: 2, front });
  expect(first.ledger.starts().sort()).toEqual(['4/2', '4/4', '6/2', '6/3', '9/3'].flatMap((id) => [id, id]));
  expect(await lab.json('best', first.name)).toMatchObject(front);
  const rows = await lab.json('export', first.name);
  expect(rows.filter(({ front }) => front)).toHaveLength(4);
  expect(rows.find(({ feasible }) => !feasible)).toMatchObject({
    values: { accuracy: 90, latency_ms: 12 },
    reason: 'breaks memory_gb <= 40',
  });
  expect((await lab.cli(['add', first.name, 'hidden=9', 'heads=2'])).stderr).toMatch(/does not meet the requirement/);

  // The first trial would reach the target, if it did not break the constraint.
  const { stdout: csv } = await lab.cli(['export', first.name, '--format', 'csv']);
  const second = lab.project(
    (ledger) => ({
      ...common(ledger),
      method: 'auto',
      concurrency: 1,
      metric: { name: 'accuracy', goal: 'maximize', target: 60 },
      initial: [{ hidden: 9 }],
      learn_from: [first.name, 'old.csv'],
    }),
    { 'old.csv': csv },
  );
  const start = ['start', '--task-queue', 'longhaul', '--type', 'sweep', '--workflow-id', second.name];
  await lab.temporal('workflow', ...start, '--input', JSON.stringify({ spec: second.spec }));
  await second.ledger.untilStarted(1);
  for (const path of [first.runDir, join(second.dir, 'old.csv')]) rmSync(path, { recursive: true });
  const ended = await lab.json('wait', second.name);
  expect(ended).toMatchObject({
    state: 'completed',
    best: { value: 60 },
    learnFrom: [first.name, 'old.csv'].map((from) => ({ from, rows: 10, used: 8 })),
  });
  expect(ended.warnings).toContainEqual(expect.stringMatching(/2 of the 10 rows in old.csv: 2 that would break/));
  expect(second.ledger.starts()).toEqual(['9/3', expect.stringMatching(/^6\//)]);
});
