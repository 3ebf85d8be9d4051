import { execa } from 'execa';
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
  cache: {value: null}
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
open(os.environ["LONGHAUL_OUT"] + "/pid", "w").write(str(os.getpid()))
time.sleep(600)
`;
  const project = lab.project(
    { program: 'train.py', method: 'grid', metric: { name: 'loss' }, parameters: { n: { value: 1 } } },
    { 'train.py': train },
  );
  await lab.json('run', project.spec, '--detach');
  const pid = await until('it has logged', () => Number(project.read('jobs/trial-0001/out/pid')));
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

async function sweepOf(train, spec) {
  const grid = { program: 'train.py', method: 'grid', metric: { name: 'loss' }, parameters: { n: { value: 1 } } };
  const project = lab.project({ ...grid, ...spec }, { 'train.py': train });
  await lab.json('run', project.spec);
  return { project, rows: await lab.json('export', project.name) };
}

test("a trial's ids hold across its attempts and differ between sweeps, and W&B's record names no unknown sweep", async () => {
  const train = `
import os, sys, wandb
with wandb.init(project="mine", id="ignored") as run:
    run.log({"loss": 1})
print(run.sweep_id, run.id, run.name, file=open(os.environ["LONGHAUL_OUT"] + "/seen", "a"))
sys.exit(os.environ["LONGHAUL_ATTEMPT"] == "1")
`;
  const readRecord = `
import sys
from wandb.proto.wandb_internal_pb2 import Record
from wandb.sdk.internal.datastore import DataStore
store = DataStore()
store.open_for_scan(sys.argv[1])
records = map(Record.FromString, iter(store.scan_data, None))
print({(record.run.project, record.run.sweep_id) for record in records if record.HasField("run")})
`;
  const seenIn = async () => {
    const { project } = await sweepOf(train, { retries: 1 });
    const [file] = globSync('jobs/*/out/wandb/offline-run-*/*.wandb', { cwd: project.runDir, absolute: true });
    expect((await execa('python', ['-c', readRecord, file])).stdout).toBe("{('mine', '')}");
    return project
      .read('jobs/trial-0001/out/seen')
      .trim()
      .split('\n')
      .map((line) => line.split(' '));
  };
  const [[first, again], [other]] = await Promise.all([seenIn(), seenIn()]);
  expect(again).toEqual(first);
  expect(new Set([...first, ...other, 'None', 'ignored']).size).toBe(8);
});

test("folds that log to runs of their own, as in W&B's example, leave the score to the trial's run", async () => {
  const train = `
import multiprocessing, os, wandb

def fold(loss):
    for name in [name for name in os.environ if name.startswith("WANDB_") and name not in ("WANDB_MODE", "WANDB_ERROR_REPORTING")]:
        del os.environ[name]
    with wandb.init() as run:
        run.log({"loss": loss})

if __name__ == "__main__":
    for loss in (0.1, 0.9):
        process = multiprocessing.get_context("spawn").Process(target=fold, args=(loss,))
        process.start()
        process.join()
    with wandb.init() as run:
        run.log({"loss": 0.6})
`;
  expect((await sweepOf(train)).rows).toMatchObject([{ value: 0.6 }]);
});

test('a run that is opened again with resume is one series, whose step define_metric may name', async () => {
  const train = `
import wandb
for rounds, resume in (([(1, 0.9), (2, 0.2)], None), ([(3, 0.5)], "allow")):
    with wandb.init(resume=resume) as run:
        run.define_metric("lo*", step_metric="round")
        for number, loss in rounds:
            run.log({"round": 10 * number})
            run.log({"loss": loss})
`;
  expect((await sweepOf(train)).rows).toMatchObject([{ value: 0.2, step: 20 }]);
});

test('a script whose W&B is disabled is scored all the same', async () => {
  const { rows } = await sweepOf('import wandb\nwandb.init(mode="disabled")\nwandb.log({"loss": 0.25})\n');
  expect(rows).toMatchObject([{ value: 0.25 }]);
});

test('a script that marks itself preempting and then always crashes is not started for ever', async () => {
  const { rows } = await sweepOf('import wandb\nwandb.init().mark_preempting()\nraise ValueError\n');
  expect(rows).toMatchObject([
    { state: 'failed', reason: expect.stringMatching(/^called mark_preempting.*no progress/) },
  ]);
});
