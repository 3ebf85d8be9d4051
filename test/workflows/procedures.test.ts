import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Context } from '@temporalio/activity';
import { Client } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { root, useLab } from '../support/lab.js';

const lab = useLab();
const policy = { retries: 0 };
const controls = { phase: 'running', revision: 0, plan: 0 };
let connection;

beforeAll(async () => {
  Runtime.install({
    logger: new DefaultLogger('ERROR'),
    telemetryOptions: { logging: { filter: 'off', forward: {} } },
  });
  connection = await NativeConnection.connect({ address: (await lab.json('up')).address });
});
afterAll(() => connection.close());

const nothing = () => undefined;
const forever = () => Context.current().cancelled;

/** Runs a procedure on stub activities, whose jobs end as they are launched. Gives what it did, and its conclusion. */
async function follow(type, position, own = {}, outcomeOf = () => 'succeeded') {
  const [calls, result] = [[], {}];
  const stubs = {
    openRun: () => ({ controls, position, dir: '/run', historyLimit: 1000 }),
    launchJobs({ attempts }) {
      calls.push(attempts.map(({ key, attempt }) => (attempt > 1 ? `${key}#${attempt}` : key)).join(' '));
      return { controls, held: [], later: [], endings: attempts.map((ref) => ({ ...ref, outcome: outcomeOf(ref) })) };
    },
    watchJobs: forever,
    closeRun({ conclusion }) {
      result.conclusion = conclusion;
      return { ...controls, phase: 'completed', revision: 1 };
    },
    ...own,
  };
  const noted = (name) => async (input) => {
    if (stubs[name] === nothing) calls.push(name);
    return stubs[name](input);
  };
  const taskQueue = randomUUID();
  const worker = await Worker.create({
    connection,
    taskQueue,
    workflowBundle: { codePath: join(root, 'dist/workflow-bundle.js') },
    activities: Object.fromEntries(Object.keys(stubs).map((name) => [name, noted(name)])),
  });
  await worker.runUntil(new Client({ connection }).workflow.execute(type, { taskQueue, workflowId: taskQueue }));
  return { calls, ...result };
}

test('a job is tried as often as its policy allows, and gets its receipt', async () => {
  const outcomeOf = ({ attempt }) => (attempt < 3 ? 'failed' : 'succeeded');
  const run = (retries) => follow('job', { policy: { retries } }, { writeReceipt: nothing }, outcomeOf);
  expect(await run(2)).toEqual({
    calls: ['job', 'job#2', 'job#3', 'writeReceipt'],
    conclusion: { state: 'completed' },
  });
  expect(await run(1)).toEqual({ calls: ['job', 'job#2'], conclusion: { state: 'failed', job: 'job' } });
});

test('training follows its probe and a second check of the digests, and only a probe that worked', async () => {
  const names = ['verifyDigests', 'readMeasurements', 'chooseSchedule', 'digestOutputs', 'writeReceipt'];
  const stubs = Object.fromEntries(names.map((name) => [name, nothing]));
  const run = (outcome) => follow('probeThenTrain', { probe: policy, train: policy }, stubs, () => outcome);
  expect((await run('succeeded')).calls.join(' ')).toBe(
    'verifyDigests probe readMeasurements chooseSchedule verifyDigests train digestOutputs writeReceipt',
  );
  expect(await run('failed')).toEqual({
    calls: ['verifyDigests', 'probe'],
    conclusion: { state: 'failed', job: 'probe' },
  });
});

describe('a sweep', () => {
  const run = (position, outcomeOf) => {
    const fresh = {
      made: 0,
      concurrency: 2,
      rules: { metric: { goal: 'maximize', target: position.target }, maxInitialFailures: 5 },
      tally: { counts: { completed: 0, failed: 0, pruned: 0, cancelled: 0 }, initialFailures: 0 },
      stages: [{ policy, allowFailures: 0 }],
      running: [],
      waiting: [],
    };
    const stubs = {
      suggestTrials: ({ last }) => Math.min(last, 5),
      listItems: ({ stages }) => stages.map(() => ({ count: 2, done: [] })),
      scoreTrials: ({ trials }) =>
        trials.map(({ key }) => ({ trial: key, state: 'completed', value: Number(key.at(-1)) })),
    };
    return follow('sweep', { ...fresh, ...position }, stubs, outcomeOf);
  };

  test('fills its slots until the points run out, or its target is reached', async () => {
    expect((await run({})).calls).toEqual(['trial-0001 trial-0002', 'trial-0003 trial-0004', 'trial-0005']);
    expect(await run({ target: 2 })).toEqual({
      calls: ['trial-0001 trial-0002'],
      conclusion: { state: 'completed', reason: 'trial-0002 reached metric.target.' },
    });
  });

  test('takes a trial on past as many failed items as its stage allows, and no more', async () => {
    const stages = (allowFailures) => [
      { name: 'a', policy, fansOut: true, allowFailures },
      { name: 'b', policy, allowFailures: 0 },
    ];
    const outcomeOf = ({ key }) => (key.endsWith('/0') ? 'failed' : 'succeeded');
    const items = 'trial-0001/a/0 trial-0001/a/1';
    expect((await run({ cap: 1, stages: stages(1) }, outcomeOf)).calls).toEqual([items, 'trial-0001/b']);
    expect((await run({ cap: 1, stages: stages(0) }, outcomeOf)).calls).toEqual([items]);
  });
});

test('an eval takes up its live job, then those that wait, then the models that settle', async () => {
  const looks = [{ count: 2, settlesInMs: 1 }, { count: 3 }];
  const position = { count: 2, concurrency: 1, policy, running: ['model-0002'], waiting: ['model-0001'] };
  const { calls, conclusion } = await follow('evaluate', position, {
    findModels: () => looks.shift(),
    scoreModels: nothing,
  });
  expect(calls).toEqual(['model-0002', 'model-0001', 'model-0003'].flatMap((key) => [key, 'scoreModels']));
  expect(conclusion).toEqual({ state: 'completed' });
});

test('a zoo plays both matches of each pair within its slots, and ends when its games are spent', async () => {
  const takenIn = [];
  const position = { policy, slots: 2, lowWater: 2, started: 0, playing: [], live: [], arrivals: 0 };
  const { calls, conclusion } = await follow('zoo', position, {
    findModels: () => ({ count: 2 }),
    awaitArrivals: forever,
    rateModels: () => ({ games: 0, models: 2, isSpent: takenIn.length === 2 }),
    queuePairs: () => undefined,
    startPairs: ({ last }) => Math.min(last, 2),
    takeInPairs: ({ pairs }) => void takenIn.push(...pairs),
  });
  expect(calls).toEqual(['pair-0001/1 pair-0001/2', 'pair-0002/1 pair-0002/2']);
  expect([takenIn, conclusion]).toEqual([['pair-0001', 'pair-0002'], { state: 'completed' }]);
});
