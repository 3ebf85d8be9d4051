import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { globSync } from 'tinyglobby';
import { root, useLab } from '../support/lab.js';

const here = join(root, 'test/histories');
const histories = globSync('format-*/*.history.json', { cwd: here });
const read = (path) => JSON.parse(readFileSync(join(here, path), 'utf8'));
const probeTrain = read('format-1/probe-train.history.json');
const logger = new DefaultLogger('ERROR', () => undefined);
const lab = useLab();

beforeAll(() => void Runtime.install({ logger, telemetryOptions: { logging: { filter: 'off', forward: {} } } }));

test.each(histories)("%s replays on today's workflows", async (path) => {
  const history = read(path);
  const name = history.events[0].workflowExecutionStartedEventAttributes.workflowId;
  const workflowBundle = { codePath: join(root, 'dist/workflow-bundle.js') };
  await expect(Worker.runReplayHistory({ workflowBundle }, history, name)).resolves.toBeUndefined();
});

test('replay catches a workflow whose steps were reordered', async () => {
  const workflowBundle = await bundleWorkflowCode({ workflowsPath: join(here, 'reordered-workflows.ts'), logger });
  await expect(Worker.runReplayHistory({ workflowBundle }, probeTrain, 'probe-train')).rejects.toMatchObject({
    name: 'DeterminismViolationError',
  });
});

test('the replay command passes a recorded history, fails one with other steps, and refuses another file', async () => {
  const altered = join(lab.dir, 'altered.json');
  writeFileSync(altered, JSON.stringify(probeTrain).replace('"chooseSchedule"', '"somethingElse"'));
  const results = await Promise.all(
    [join(here, 'format-1/sweep.history.json'), altered, join(here, 'specs/job.yaml')].map((path) =>
      lab.cli(['replay', path]),
    ),
  );
  expect(results).toMatchObject([
    { exitCode: 0 },
    { exitCode: 1, stdout: expect.stringContaining('somethingElse') },
    { exitCode: 2, stderr: expect.stringContaining("is not a workflow's history") },
  ]);
});
