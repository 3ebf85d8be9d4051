import { readFileSync, writeFileSync } from 'node:fs';
import { amendRun } from '../../kinds/amend.js';
import { unsentNotices } from '../../kinds/notices.js';
import { findModels } from '../../kinds/models/find.js';
import { recordRequest } from '../../kinds/requests.js';
import { summarize } from '../../kinds/summary.js';
import { pointTable } from '../../kinds/sweep/by-point.js';
import { position } from '../../kinds/sweep/position.js';
import { suggestTrials } from '../../kinds/sweep/suggest.js';
import { recordResult } from '../../kinds/sweep/trials.js';
import { createRun, draftRun, findRepeatedRun } from '../../store/create-run.js';
import { writeLock } from '../../store/digests/pins.js';
import { Home } from '../../store/home.js';
import { RunFolder } from '../../store/run-folder.js';
import { loadSpec } from '../../store/spec-file.js';
import { readStopOrder } from '../../store/units.js';
import { gridOf, useLab } from '../support/lab.js';

const lab = useLab();
const home = new Home(lab.home);
const sweep = { ...gridOf(3), command: ['true'] };

/** A run's folder, with no workflow. */
async function start(spec, { files, sets = [] } = {}) {
  const project = lab.project(spec, files);
  const file = loadSpec(project.spec, sets);
  if (spec.pin) await writeLock(home, file, {});
  const run = await createRun(home, draftRun(file, project.name), file);
  await home.register(run, process.env);
  const edit = (change) => project.write('spec.yaml', JSON.stringify({ ...spec, ...change }));
  return {
    project,
    run,
    edit,
    amend: (...overrides) => amendRun(home, run, overrides.length > 0 ? { overrides } : {}),
  };
}

const probeTrain = { kind: 'probe-train', budget: '1h', probe: { command: ['a'] }, train: { command: ['b'] } };

test.each([
  [{ kind: 'job', command: ['true'] }, ['kind=eval', 'models=m'], "A run's kind cannot change"],
  [probeTrain, ['budget=2h'], 'budget cannot change, since the training is sized to its deadline'],
  [{ ...sweep, pin: ['data'] }, ['pin=[]'], 'pin cannot change'],
  [sweep, ['output=elsewhere'], 'output cannot change'],
  [sweep, ['snapshot=false'], 'snapshot cannot change'],
  [sweep, ['repeats=2'], 'set confirm'],
  [sweep, ['stages=[{name: a}]'], 'The list of stages cannot change'],
  [sweep, ['retries=2', 'resources.time=5'], 'resources.time (from --set) has no unit'],
  [sweep, ['budget={until: 2020-01-01}'], 'which has passed'],
  [sweep, ['metric.name=accuracy'], 'has no goal'],
])('%j refuses %j, and nothing changes', async (spec, sets, reason) => {
  const { run, amend, project } = await start(spec, { files: { data: 'x' } });
  if (run.spec.kind === 'sweep') await suggestTrials(run, 1);
  await expect(amend(...sets)).rejects.toThrow(reason);
  expect([RunFolder.open(project.runDir).revision, run.journal.events()]).toEqual([1, []]);
});

test('--code is refused if a pinned file has changed', async () => {
  const { run, project } = await start({ ...sweep, pin: ['train.py'] }, { files: { 'train.py': 'a' } });
  project.write('train.py', 'b');
  await expect(amendRun(home, run, { overrides: [], code: true })).rejects.toThrow(
    /A pinned file cannot change[^]*train.py has changed/,
  );
});

test('--code puts a new snapshot beside the one that running jobs use', async () => {
  const { run, project } = await start({ ...sweep, snapshot: ['train.py'] }, { files: { 'train.py': 'a' } });
  project.write('train.py', 'b');
  await amendRun(home, run, { overrides: [], code: true });
  const reopened = RunFolder.open(project.runDir);
  expect([reopened.asOf(1), reopened].map(({ workDir }) => readFileSync(`${workDir}/train.py`, 'utf8'))).toEqual([
    'a',
    'b',
  ]);
});

test('the file is read again with what --set gave, until the file itself changes that key', async () => {
  const { run, edit, amend, project } = await start({ ...sweep, retries: 1, run_cap: 2 }, { sets: ['retries=5'] });
  const attaches = (...sets) => findRepeatedRun(home, draftRun(loadSpec(project.spec, sets), project.name));
  await amend('timeout=1h');
  expect([await amend(), attaches('retries=5').revision]).toMatchObject([{ revision: 2, changes: [] }, 2]);
  edit({ retries: 1, run_cap: 3 });
  expect(() => attaches('retries=5')).toThrow('longhaul amend');
  expect((await amend()).changes).toEqual([{ key: 'run_cap', before: '2', after: '3' }]);
  edit({ retries: 2, run_cap: 3 });
  await amend();
  expect(run.spec.jobs[0]).toMatchObject({ retries: 2, timeout: 3600 });
});

test('a default that the run started with outlives an amendment', async () => {
  const { project } = await start(sweep);
  writeFileSync(`${project.runDir}/run.json`, project.read('run.json').replaceAll('"grace": 10.0', '"grace": 77.0'));
  const run = RunFolder.open(project.runDir);
  await amendRun(home, run, { overrides: ['retries=3'] });
  expect([run.spec.jobs[0], run.spec.stages[0].job]).toMatchObject(Array(2).fill({ grace: 77, retries: 3 }));
});

test("a batch script's edited #SBATCH lines are a change", async () => {
  const script = (partition) => `#!/bin/sh\n#SBATCH --partition=${partition}\n`;
  const { run, project, amend } = await start(
    { kind: 'job', sbatch: 'train.sbatch' },
    { files: { 'train.sbatch': script('wrong') } },
  );
  project.write('train.sbatch', script('gpu'));
  expect((await amend()).changes).toEqual([{ key: '#SBATCH.backend.partition', before: '"wrong"', after: '"gpu"' }]);
  expect(run.spec.job.backend.partition).toBe('gpu');
});

test('ten at once all apply, one after the other', async () => {
  const { project } = await start(sweep);
  const numbers = [...Array(10).keys()];
  const all = await Promise.all(
    numbers.map((number) => amendRun(home, RunFolder.open(project.runDir), { overrides: [`env.V${number}=1`] })),
  );
  expect(all.map(({ revision }) => revision - 2).sort()).toEqual(numbers);
  expect(Object.keys(RunFolder.open(project.runDir).spec.jobs[0].env)).toHaveLength(10);
});

test('a stopped sweep goes on for a wider space and not for a new timeout, and a paused one stays paused', async () => {
  const { run, amend } = await start({ ...sweep, run_cap: 3 });
  await run.journal.append({ type: 'end', state: 'stopped', trials: 0 });
  await amend('timeout=1h');
  expect(summarize(run).state).toBe('stopped');
  await amend('parameters.n.values=[1, 2, 3, 4]');
  expect([summarize(run).state, position(run).cap]).toEqual(['running', 3]);
  await run.journal.append({ type: 'pause' });
  await amend('run_cap=4');
  expect(summarize(run)).toMatchObject({ state: 'paused', total: 4 });
});

test('confirm does not take up a search that was stopped, and nor does any later change of a setting', async () => {
  const { run, amend } = await start({ ...sweep, metric: { name: 'loss' } });
  await suggestTrials(run, 1);
  await recordResult(run, 'trial-0001', 1, { state: 'completed', value: 1, metrics: {}, endedAt: 1 });
  await run.journal.append({ type: 'end', state: 'stopped', trials: 1 });
  expect((await amend('confirm={top: 1, seeds: 2}')).effects).toContain('2 trials will confirm the best points.');
  expect([summarize(run).state, position(run).cap]).toEqual(['running', 1]);
  await run.journal.append({ type: 'end', state: 'completed' });
  expect(await amend('confirm=null', 'timeout=1h')).toMatchObject({ goesOn: false });
  expect((await amend('run_cap=3')).effects).toContain('2 new trials will run.');
});

test('extend counts from the trials that were made, if run_cap has been lowered past them', async () => {
  const { run, amend } = await start({ ...sweep, ...gridOf(9) });
  await suggestTrials(run, 5);
  await amend('run_cap=1');
  await recordRequest(run, { type: 'extend', argument: '2' });
  expect(position(run).cap).toBe(7);
});

test('an eval calls off the models that no longer match, until they do again', async () => {
  const { run, amend } = await start(
    { kind: 'eval', models: '*.pt', settle: '0s', command: ['true', '${model}'] },
    { files: { 'a.pt': 'a', 'b.pt': 'b' } },
  );
  await findModels(run);
  const orders = () => ['model-0001', 'model-0002'].map((key) => readStopOrder(run, key)?.state);
  await amend('models=a.pt');
  expect(orders()).toEqual([undefined, 'cancelled']);
  await amend('models="*.pt"');
  expect(orders()).toEqual([undefined, undefined]);
});

test('the later of "concurrency" and an amendment holds, and a cluster gets its own default', async () => {
  const { run, amend } = await start(sweep);
  await amend('backend=slurm');
  expect(position(run).concurrency).toBe(8);
  await run.journal.append({ type: 'concurrency', limit: 3 });
  await amend('retries=1');
  expect(position(run).concurrency).toBe(3);
  await amend('concurrency=5');
  expect(position(run).concurrency).toBe(5);
});

test('a notify command that is added hears nothing of the past', async () => {
  const { run, amend } = await start({ kind: 'job', command: ['true'] });
  await run.journal.append({ type: 'pause', reason: 'old' });
  await amend('notify=[echo]');
  await run.journal.append({ type: 'end', state: 'completed' });
  expect(unsentNotices(run)).toEqual(['ended-3']);
});

test('a sweep that was stopped keeps its total through a retry, and counts anew when it is extended', async () => {
  const { run } = await start({ ...sweep, ...gridOf(40) });
  await suggestTrials(run, 2);
  for (const key of ['trial-0001', 'trial-0002'])
    await recordResult(run, key, 1, { state: 'failed', metrics: {}, endedAt: 1 });
  await run.journal.append({ type: 'end', state: 'stopped', trials: 2 });
  const totals = [summarize(run).total];
  await recordRequest(run, { type: 'retry', argument: '1' });
  totals.push(summarize(run).total);
  await run.journal.append({ type: 'end', state: 'completed' });
  totals.push(summarize(run).total);
  expect(summarize(run).notes).toContainEqual(expect.stringMatching(/38 trials short.*--trials 38$/));
  await recordRequest(run, { type: 'extend', argument: '3' });
  expect([...totals, summarize(run).total]).toEqual([40, 40, 40, 5]);
});

test('where every trial breaks a constraint, status names the nearest, and the table by point marks them', async () => {
  const { run } = await start({ ...sweep, constraints: ['memory <= 4'] });
  await suggestTrials(run, 3);
  for (const [index, excess] of [9, 2, 5].entries()) {
    const result = { state: 'completed', value: index, violations: [excess], metrics: {}, endedAt: 1 };
    await recordResult(run, `trial-000${index + 1}`, 1, result);
  }
  await run.journal.append({ type: 'end', state: 'completed' });
  expect(summarize(run).notes.join()).toContain('Even the nearest, trial-0002, breaks memory <= 4.');
  expect(summarize(run).notes.join()).not.toContain('ended early');
  for (const row of (await pointTable(run)).printed) expect(row).toContainEqual(['feasible', false]);
});
