import { globSync } from 'tinyglobby';
import { useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();

const sweep = `
program: train.py
method: grid
project: digits
metric: {name: val.loss, goal: minimize}
parameters:
  lr: {values: [1e-5, 1.0]}
  layers: {value: 3}
  note: {value: "1e-5: it's 😀 #1"}
  cache: {value: None}
  optimizer:
    parameters:
      nesterov: {value: True}
      betas: {value: [0.9, 1e21]}
`;

test("an unchanged W&B script gets its values in wandb.config, and what it logs is the sweep's metric", async () => {
  const train = `
import os, numpy, wandb
run = wandb.init(config={"lr": 0.5, "epochs": 2})
with open(os.path.join(os.environ["LONGHAUL_OUT"], "config"), "w") as seen:
    seen.write(repr(sorted(dict(wandb.config).items())) + "\\n" + run.project + " " + run.settings.mode)
for epoch in range(wandb.config.epochs):
    wandb.log({"val": {"loss": wandb.config.lr + 1 - epoch}, "grad": numpy.float32("nan"), "phase": "train"})
run.log({"accuracy": numpy.float64(0.75)})
wandb.summary["final"] = 7
run.finish()
`;
  const project = lab.project(sweep, { 'train.py': train });
  expect(await lab.json('run', project.spec)).toMatchObject({ state: 'completed', counts: { completed: 2 } });
  expect(project.read('jobs/trial-0001/out/config')).toBe(
    `[('cache', None), ('epochs', 2), ('layers', 3), ('lr', 1e-05), ('note', "1e-5: it's 😀 #1"), ` +
      `('optimizer', {'betas': [0.9, 1e+21], 'nesterov': True})]\ndigits offline`,
  );
  expect(project.read('jobs/trial-0002/out/config')).toContain("('lr', 1.0)");
  expect((await lab.json('export', project.name))[1]).toMatchObject({
    value: 1,
    metrics: { 'val.loss': 1, grad: 'NaN', accuracy: 0.75, final: 7 },
  });
  // W&B's own record is still made, for "wandb sync".
  expect(globSync('jobs/*/out/wandb/offline-run-*/*.wandb', { cwd: project.runDir })).toHaveLength(2);
});

test('wandb.log reaches us while the script runs, and survives SIGKILL', async () => {
  const train = `
import os, time, wandb
wandb.init()
for step in range(20):
    wandb.log({"loss": 20 - step})
open("pid", "w").write(str(os.getpid()))
time.sleep(600)
`;
  const project = lab.project(
    { program: 'train.py', method: 'grid', metric: { name: 'loss' }, parameters: { n: { value: 1 } } },
    { 'train.py': train },
  );
  await lab.json('run', project.spec, '--detach');
  const pid = await until('it has logged', () => Number(project.read('../../pid')));
  expect(await lab.json('export', project.name)).toMatchObject([{ state: 'running', value: 1 }]);

  process.kill(pid, 'SIGKILL');
  await lab.json('wait', project.name);
  expect(await lab.json('export', project.name)).toMatchObject([
    { state: 'failed', value: 1, reason: 'exited with code 137 (killed by SIGKILL)' },
  ]);
  expect(project.read('jobs/trial-0001/attempt-1.metrics').trim().split('\n')).toHaveLength(20);
});

test("the user's own WANDB_MODE, PYTHONPATH and sitecustomize still hold", async () => {
  const train = `
import builtins, os, wandb
print("online=%d customized=%d" % (os.environ["WANDB_MODE"] == "online", builtins.customized))
`;
  const project = lab.project(
    { program: 'train.py', method: 'grid', parameters: { n: { value: 1 } }, env: { PYTHONPATH: 'lib' } },
    { 'train.py': train, 'lib/sitecustomize.py': 'import builtins\nbuiltins.customized = True\n' },
  );
  await lab.cli(['run', project.spec], { env: { WANDB_MODE: 'online' } });
  expect(await lab.json('export', project.name)).toMatchObject([{ metrics: { online: 1, customized: 1 } }]);
});
