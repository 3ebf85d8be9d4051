import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { gridOf, useLab } from '../support/lab.js';

const lab = useLab();
const valuesOf = async ({ name }) => (await lab.json('export', name)).map(({ value }) => value);
const train = 'from mylib.model import LOSS\nfrom single import MORE\nprint(f"loss={LOSS + MORE}")\n';

/** The first trial has yet to start Python when `edit` is called. */
async function sweepAround(project, work, edit) {
  project.write(
    'spec.yaml',
    JSON.stringify({ ...gridOf(2), command: project.ledger.command('a', { gated: true, work }) }),
  );
  await lab.json('run', project.spec, '--detach');
  await project.ledger.untilStarted(1);
  edit();
  project.ledger.open();
  await lab.json('wait', project.name);
  return valuesOf(project);
}

test.each([
  ['a path file', 'src/', 'package-dir = {"" = "src"}'],
  ['a finder', '', 'packages = ["mylib"]\npy-modules = ["single"]'],
])('an editable install through %s is frozen too', async (_, within, layout) => {
  const project = lab.project('', {
    'pyproject.toml': `[project]\nname = "mylib"\nversion = "1"\n[tool.setuptools]\n${layout}\n`,
    [`${within}mylib/__init__.py`]: '',
    [`${within}mylib/model.py`]: 'LOSS = 1',
    [`${within}single.py`]: 'MORE = 10',
    'scripts/train.py': train,
  });
  const inProject = { cwd: project.dir };
  await execa('python', ['-m', 'venv', '--system-site-packages', '--without-pip', 'env'], inProject);
  const install = '-m pip install --no-index --no-build-isolation --no-deps --editable .';
  await execa('env/bin/python', install.split(' '), inProject);
  const values = await sweepAround(project, 'env/bin/python scripts/train.py', () => {
    rmSync(join(project.dir, within, 'mylib'), { recursive: true });
    project.write(`${within}single.py`, 'MORE = 20');
  });
  expect(values).toEqual([11, 11]);
});

test('a shell script that goes back to the project still runs the frozen Python', async () => {
  const project = lab.project('', { 'train.py': train, 'mylib/model.py': 'LOSS = 1', 'single.py': 'MORE = 10' });
  // A bare environment has loaded nothing of the standard library when the hook starts.
  await execa('python', ['-m', 'venv', '--without-pip', 'env'], { cwd: project.dir });
  project.write('run.sh', `cd ${project.dir} && PYTHONPATH=$PWD:$PYTHONPATH env/bin/python -u train.py`);
  const values = await sweepAround(project, 'sh run.sh', () => {
    for (const path of ['train.py', 'mylib/model.py', 'single.py']) project.write(path, 'broken(');
  });
  expect(values).toEqual([11, 11]);
});

test('a bash script that goes back to the project still reads the frozen settings', async () => {
  const project = lab.project('', { 'config.yaml': 'loss=1' });
  project.write('run.sh', `set -eu; cd /; cd ${project.dir}; cat config.yaml`);
  expect(await sweepAround(project, 'bash run.sh', () => project.write('config.yaml', 'loss=2'))).toEqual([1, 1]);
});

test('a script that clears its folder of checkpoints gets a new one', async () => {
  const clear =
    'import os, shutil\nshutil.rmtree("ckpt")\nos.mkdir("ckpt")\nprint("loss=%d" % len(os.listdir("ckpt")))';
  const project = lab.project({ ...gridOf(2), program: 'train.py' }, { 'train.py': clear, 'ckpt/old.pt': '' });
  await lab.json('run', project.spec);
  expect(await valuesOf(project)).toEqual([0, 0]);
  expect(existsSync(join(project.dir, 'ckpt/old.pt'))).toBe(true);
});

test("trials side by side share neither Hydra's folder nor Lightning's root", async () => {
  const script = `
import hydra, lightning, os
@hydra.main(config_path=".", config_name="config", version_base=None)
def main(config):
    trainer = lightning.Trainer()
    trainer.logger.log_metrics({"x": 1})
    trainer.logger.finalize("success")
    print(f"loss={config.n}")
main()`;
  const { spec, name } = lab.project(
    { ...gridOf(2), concurrency: 2, command: ['python', 'train.py', '${args_no_hyphens}'] },
    { 'train.py': script, 'config.yaml': 'n: 0\nroot: "outputs/${now:day}"\nhydra: {run: {dir: "${root}"}}' },
  );
  const { workDir } = await lab.json('run', spec);
  expect(readdirSync(join(workDir, 'outputs'))).toEqual([`day_${name}-trial-0001`, `day_${name}-trial-0002`]);
  const rows = await lab.json('export', name);
  expect(rows.map(({ dir }) => readdirSync(join(dir, 'lightning_logs')))).toEqual([['version_0'], ['version_0']]);
});
