import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, useLab } from '../support/lab.js';
import { until } from '../support/until.js';
import { expectPromisesKept } from './judge.js';
import { kindsOfRun } from './kinds.js';

const kinds = Object.values(kindsOfRun({ size: 2, wait: 'true', retries: 0 }));
const lab = useLab({ NODE_OPTIONS: `--import=${join(root, 'test/chaos/crash-points.mjs')}` });
const points = (lab.env.CRASH_POINTS = join(lab.dir, 'points'));
const facts = [
  ...['.longhaul', 'run.json', 'lease-N.json'],
  ...['attempt-N.sh', 'attempt-N.json', 'live/N.json', 'live/N.submitted', 'events/N.json'],
  ...['trial.json', 'items.json', 'result.json', 'budget.json', 'schedule.json', 'outputs.json'],
  ...['models/N/N.json', 'league/N/N.json', 'decisions/N/N.json', 'steps/N/run.json', 'follows/looked-1'],
];

test('runs of every kind keep their promises when a process dies on each side of every durable write', async () => {
  mkdirSync(points);
  for (const kind of kinds) {
    const project = lab.project(kind.spec, kind.files);
    await until('it has started', async () => !(await lab.cli(['run', project.spec, '--detach'])).failed);
    await until('it has ended', () => project.record('events/0001.json'), 900_000);
    expectPromisesKept(project, kind);
  }

  const visited = readdirSync(points).map((file) => readFileSync(join(points, file), 'utf8'));
  for (const side of ['before', 'after'])
    expect(facts.filter((fact) => !visited.some((point) => point.startsWith(side) && point.endsWith(fact)))).toEqual(
      [],
    );
  if (process.env.CHAOS_EACH_JOB) process.stdout.write(`${visited.length} crash points\n`);
}, 3_000_000);
