import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root, useLab } from '../support/lab.js';

const lab = useLab();

test('the spirals are learnt with the values that won, and the best checkpoint is the one that is tested', async () => {
  const dir = join(lab.dir, 'spirals');
  cpSync(join(root, 'examples/campaign'), dir, { recursive: true, filter: (path) => basename(path) !== 'runs' });
  const command =
    "[python3, train.py, '--lr=${inputs.lr}', '--hidden=${inputs.hidden}', --epochs=100, '--save=${out}']";
  const shorter = ['--set', 'steps.tune.set.run_cap=4', '--set', `steps.train.spec.command=${command}`];
  const { name } = await lab.json('run', join(dir, 'campaign.yaml'), ...shorter, '--detach');
  await lab.json('approve', name, 'test');
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });

  const [[tuned], [rated], [train], [tested]] = await Promise.all([
    lab.json('best', `${name}.tune`),
    lab.json('best', `${name}.validate`),
    lab.json('export', `${name}.train`),
    lab.json('export', `${name}.test`),
  ]);
  expect(train.argv).toEqual(expect.arrayContaining(tuned.args));
  expect(tested.argv.at(-1)).toBe(rated.path);
  expect(tested.metrics.accuracy).toBeGreaterThan(0.9);
});
