import { createSampler } from '../../domain/search/index.js';
import { specOf } from '../domain/search/support.js';
import { useLab } from '../support/lab.js';

const lab = useLab();

const epochs = Array.from({ length: 10 }, (_, index) => index + 1);
const [slow, hopeless] = [0.5, [0.95, 0.05]];
const ordinary = (x) => epochs.map((epoch) => 8 * (x - 0.55) * (x - 0.55) + 1 / epoch);

// After four epochs, the slow starter waits for the test, and a hopeless trial waits to be stopped.
const train = `import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
const [x, ledger, epochs] = [Number(process.argv[2]), process.argv[3], ${JSON.stringify(epochs)}];
const until = async (holds) => { while (!holds() && existsSync(ledger)) await sleep(50); };
const report = (losses) => console.log(losses.map((loss) => 'loss=' + loss).join('\\n'));
const curve = x === ${slow} ? [3, 3, 2.9, 2.6, 2, 1, 0.5, 0.2, 0.1, 0.01] : (${ordinary})(x);
if (x === ${slow}) {
  report(curve.splice(0, 4));
  writeFileSync(ledger + '.behind', '');
  await until(() => existsSync(ledger + '.open'));
} else if (${JSON.stringify(hopeless)}.includes(x)) {
  await until(() => existsSync(ledger + '.behind'));
  report(curve.splice(0, 4));
  await until(() => false);
}
report(curve);`;

test('auto freezes its choice, stops hopeless trials but not a slow starter, and learns from their curves', async () => {
  const search = { seed: 1, parameters: { x: { distribution: 'uniform', min: 0, max: 1 } } };
  const initial = [0.35, slow, ...hopeless, 0.7];
  const project = lab.project({}, { 'train.mjs': train });
  const { spec, name, ledger } = project;
  project.write(
    'spec.yaml',
    JSON.stringify({
      ...search,
      command: ledger.command('${params.x}', { work: `"${process.execPath}" train.mjs "$1" "$0"` }),
      method: 'auto',
      metric: { name: 'loss' },
      initial: initial.map((x) => ({ x })),
      run_cap: 6,
      concurrency: 2,
    }),
  );
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(6);
  ledger.open();
  expect(await lab.json('wait', name)).toMatchObject({ best: { params: { x: slow }, value: 0.01 } });

  const trials = await lab.json('export', name);
  const states = ['completed', 'completed', 'pruned', 'pruned', 'completed', 'completed'];
  expect(trials.map(({ state }) => state)).toEqual(states);
  expect(trials[2].reason).toMatch(/^forecast stopped it at band 4: its forecast 0\.7\d+ was worse than/);
  const choice = { method: 'bayes', early_terminate: { type: 'forecast', grace: 0.33 } };
  expect(project.read('run.json').replace(/\s/g, '')).toContain(JSON.stringify(choice.early_terminate));

  const history = initial.map((x, index) => {
    const curve = ordinary(x).slice(0, hopeless.includes(x) ? 4 : 10);
    return x === slow
      ? { params: { x }, state: 'running' }
      : { params: { x }, state: states[index], loss: curve.at(-1), curve };
  });
  const next = (history) => createSampler(specOf(JSON.stringify({ ...search, ...choice })), 1).suggest(history);
  expect(trials[5].params).toEqual(next(history));
  expect(trials[5].params).not.toEqual(next(history.map((trial) => ({ ...trial, curve: undefined }))));
});
