import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { root, useLab } from '../support/lab.js';

const here = join(root, 'test/histories');
const names = readdirSync(join(here, 'specs'))
  .map(parse)
  .flatMap(({ name, ext }) => (ext === '.yaml' ? [name] : []));
const historyOf = (name) => JSON.parse(readFileSync(join(here, `${name}.json`), 'utf8'));
const logger = new DefaultLogger('ERROR', () => undefined);
const lab = useLab();

beforeAll(() => void Runtime.install({ logger, telemetryOptions: { logging: { filter: 'off', forward: {} } } }));

test.each(names)("the recorded %s history replays on today's workflows", async (name) => {
  const workflowBundle = { codePath: join(root, 'dist/workflow-bundle.js') };
  await expect(Worker.runReplayHistory({ workflowBundle }, historyOf(name), name)).resolves.toBeUndefined();
});

test('replay catches a workflow whose steps were reordered', async () => {
  const workflowBundle = await bundleWorkflowCode({ workflowsPath: join(here, 'reordered-workflows.ts'), logger });
  await expect(
    Worker.runReplayHistory({ workflowBundle }, historyOf('probe-train'), 'probe-train'),
  ).rejects.toMatchObject({ name: 'DeterminismViolationError' });
});

test('the replay command passes a recorded history, fails one with other steps, and refuses another file', async () => {
  const altered = join(lab.dir, 'altered.json');
  writeFileSync(altered, JSON.stringify(historyOf('probe-train')).replace('"chooseSchedule"', '"somethingElse"'));
  const results = await Promise.all(
    [join(here, 'sweep.json'), altered, join(here, 'specs/job.yaml')].map((path) => lab.cli(['replay', path])),
  );
  expect(results).toMatchObject([
    { exitCode: 0 },
    { exitCode: 1, stdout: expect.stringContaining('somethingElse') },
    { exitCode: 2, stderr: expect.stringContaining("is not a workflow's history") },
  ]);
});
