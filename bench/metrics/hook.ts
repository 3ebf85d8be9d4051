import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { median } from '../../domain/math/statistics.js';
import { installHook } from '../../metrics/install-hook.js';
import { secondsFor, type Workbench } from '../core/workbench.js';

const reports = 5000;

/** Each writes down the seconds that its loop took. */
const timed = (setUp: string, report: string): string => `
import time
${setUp}
began = time.perf_counter()
for step in range(${reports}):
    ${report}
print(time.perf_counter() - began, file=open("seconds", "w"), flush=True)`;

const loops = {
  'wandb.log': timed('import wandb\nwandb.init()', 'wandb.log({"loss": 1 / (step + 1), "acc": 0.5, "lr": 0.1})'),
  add_scalar: timed(
    'from torch.utils.tensorboard import SummaryWriter\nwriter = SummaryWriter()',
    'writer.add_scalar("loss", 1 / (step + 1), step)',
  ),
  "the Trainer's on_log": timed(
    'from transformers.trainer_callback import *\nhandler, state = CallbackHandler([], None, None, None, None), TrainerState()',
    'handler.on_log(None, state, TrainerControl(), {"loss": 1 / (step + 1), "epoch": step})',
  ),
};

/** `PYTHON` names a Python that has wandb, torch, tensorboard and transformers. Runs with and without take turns. */
export async function hookCost({ dir }: Workbench): Promise<void> {
  const [python = 'python3', hook] = [process.env.PYTHON, join(dir, 'hook')];
  mkdirSync(hook);
  await installHook(hook);
  const env = { LONGHAUL_METRICS: join(dir, 'metrics'), WANDB_MODE: 'offline', WANDB_ERROR_REPORTING: 'false' };
  const run = async (script: string, PYTHONPATH: string): Promise<void> => {
    writeFileSync(env.LONGHAUL_METRICS, '');
    await execa(python, ['-c', script], { cwd: dir, env: { ...env, PYTHONPATH } });
  };
  const added = async (rounds: number, seconds: (path: string) => Promise<number>): Promise<number> => {
    const differences: number[] = [];
    while (differences.length < rounds) differences.push((await seconds(hook)) - (await seconds('')));
    return 1000 * median(differences);
  };

  const parsing =
    'import argparse; parser = argparse.ArgumentParser(); parser.add_argument("-n", default=1); parser.parse_args()';
  for (const [name, script] of Object.entries({ 'an empty script': 'pass', 'one that parses arguments': parsing })) {
    const ms = await added(51, (path) => secondsFor(() => run(script, path)));
    console.log(`The hook adds ${ms.toFixed(1)} ms to ${name}`);
  }
  for (const [name, script] of process.env.PYTHON ? Object.entries(loops) : []) {
    const ms = await added(5, (path) =>
      run(script, path).then(() => Number(readFileSync(join(dir, 'seconds'), 'utf8')) / reports),
    );
    console.log(`The hook adds ${ms.toFixed(3)} ms to each call of ${name}`);
  }
}
