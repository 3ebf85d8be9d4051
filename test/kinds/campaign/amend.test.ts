import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { amendRun } from '../../../kinds/amend.js';
import { recordTold } from '../../../kinds/campaign/decisions.js';
import { draftOf, specOf } from '../../../kinds/campaign/draft.js';
import { passOn } from '../../../kinds/campaign/pass-on.js';
import { recordRequest } from '../../../kinds/requests.js';
import { startRun } from '../../../kinds/start-run.js';
import { summarize } from '../../../kinds/summary.js';
import { draftRun, findRepeatedRun } from '../../../store/create-run.js';
import { Home } from '../../../store/home.js';
import { loadSpec } from '../../../store/spec-file.js';
import { useScratch } from '../../support/scratch.js';

const scratch = useScratch();
const training = 'kind: job\ninputs: {lr: 1}\ncommand: train ${inputs.lr}\nenv: {A: a, B: b}\n';

/** A campaign whose step `train` has started with lr 0.5, as its workflow would have had it. */
async function startCampaign() {
  const [dir, home] = [scratch(), new Home(scratch())];
  const write = (name, text) => writeFileSync(join(dir, name), text);
  mkdirSync(join(dir, 'jobs'));
  write('jobs/train.yaml', training);
  write(
    'c.yaml',
    `kind: campaign
inputs: {lr: 0.5}
steps:
  - {name: train, spec: jobs/train.yaml, inputs: {lr: inputs.lr}}
  - {name: test, spec: {kind: job, command: test}, after: train}`,
  );
  const file = loadSpec(join(dir, 'c.yaml'));
  const campaign = await startRun(home, draftRun(file, 'c'), file);
  await home.register(campaign, { OLD: '1' });
  const [step] = campaign.spec.steps;
  const own = specOf(campaign, step, { lr: 0.5 });
  await recordTold(campaign, step.name, 0);
  const train = await startRun(home, draftOf(campaign, step, own), own);
  await home.register(train, home.environmentOf(campaign));
  const phaseOfTrain = async (...types) => {
    for (const type of types) await recordRequest(campaign, { type });
    await passOn(home, campaign);
    return train.journal.controls().phase;
  };
  return { home, campaign, train, write, phaseOfTrain };
}

test("an edit of a step's file reaches the step once, and keeps its inputs and its own amendments", async () => {
  const { home, campaign, train, write, phaseOfTrain } = await startCampaign();
  await amendRun(home, train, { overrides: ['retries=3'] });
  write('jobs/train.yaml', training.replace(', B: b', '').replace('train $', 'train --fast $'));

  const { changes, effects } = await amendRun(home, campaign, { shell: { NEW: '1' } });
  expect(changes.map(({ key }) => key)).toEqual(['steps.0.spec.command', 'steps.0.spec.env.B', '--env']);
  expect(effects[0]).toBe('c.train has started, and is amended too.');
  await phaseOfTrain();
  await phaseOfTrain();
  expect([train.revision, home.environmentOf(train)]).toEqual([3, { NEW: '1' }]);
  expect(train.spec.job).toMatchObject({ command: ['train', '--fast', '0.5'], retries: 3 });
  expect(train.spec.job.env).toEqual({ A: 'a' });
});

test.each([
  ['steps.train.name=learn', /after names train, which is not a step/],
  ['steps=[{name: other, spec: {kind: job, command: x}}]', /The step train cannot change, since it has started/],
  ['inputs.lr=0.1', /steps.train.inputs.lr cannot change.*amend c.train --set inputs.NAME=VALUE/],
  ['steps.train.approve=true', /steps.train.approve cannot change/],
  ['steps.train.set.snapshot=true', /^train: snapshot cannot change/],
])('--set %s is refused, and changes nothing', async (override, message) => {
  const { home, campaign } = await startCampaign();
  await expect(amendRun(home, campaign, { overrides: [override] })).rejects.toThrow(message);
  expect(campaign.journal.events()).toEqual([]);
});

test("run attaches after amend --set, and not once a step's file has changed", async () => {
  const { home, campaign, write } = await startCampaign();
  const attach = () => findRepeatedRun(home, draftRun(loadSpec(campaign.record.specPath), 'c'));
  await amendRun(home, campaign, { overrides: ['steps.test.set.retries=1'] });
  expect(attach().id).toBe(campaign.id);
  write('jobs/train.yaml', `${training}retries: 2`);
  expect(attach).toThrow('steps.0.spec.retries');
});

test('a campaign that has ended goes on only for a step that can now start', async () => {
  const { home, campaign, train } = await startCampaign();
  for (const run of [train, campaign]) await run.journal.append({ type: 'end', state: 'failed' });
  const goesOn = async (override) => (await amendRun(home, campaign, { overrides: [override] })).goesOn;
  expect([await goesOn('steps.test.set.retries=1'), await goesOn('steps.test.after=null')]).toEqual([false, true]);
});

test('a request is passed on once, so what the user then asks of the step holds', async () => {
  const { campaign, train, phaseOfTrain } = await startCampaign();
  expect(await phaseOfTrain('pause')).toBe('paused');
  await recordRequest(train, { type: 'resume' });
  expect(await phaseOfTrain()).toBe('running');
  expect(await phaseOfTrain('stop', 'resume')).toBe('running');

  await train.journal.append({ type: 'end', state: 'failed' });
  expect(await phaseOfTrain('pause', 'retry')).toBe('paused');
  await recordRequest(train, { type: 'stop' });
  expect(await phaseOfTrain('resume')).toBe('stopping');

  writeFileSync(train.path('run.json'), '{');
  expect(summarize(campaign).steps).toMatchObject([
    { state: 'failed', reason: expect.stringContaining('is damaged') },
    { state: 'skipped' },
  ]);
});
