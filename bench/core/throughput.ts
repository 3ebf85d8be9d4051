import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { median } from '../../domain/math/statistics.js';
import { randomSweep, secondsFor, type Workbench } from './workbench.js';

const slots = 8;
export const echo = ['echo', 'loss=1'];

const optunaSweep = `
import subprocess, sys, time, optuna
optuna.logging.set_verbosity(optuna.logging.ERROR)
def objective(trial):
    trial.suggest_float("x", 0.5, 1.5)
    return float(subprocess.run(["echo", "loss=1"], capture_output=True, text=True).stdout.split("=")[1])
study = optuna.create_study(storage="sqlite:///" + sys.argv[1], sampler=optuna.samplers.RandomSampler(0))
began = time.perf_counter()
study.optimize(objective, n_trials=int(sys.argv[2]), n_jobs=${slots})
print(time.perf_counter() - began)`;

const trials = 500;
const rounds = 5;

/**
 * `PYTHON` names a Python that has Optuna. The rivals take turns, so that a noisy spell falls on all of them.
 * Optuna is timed from its first trial to its last, so Longhaul is too, and as a whole command besides.
 */
export async function throughput(bench: Workbench): Promise<void> {
  const python = process.env.PYTHON;
  const times: Record<'ours' | 'command' | 'xargs' | 'optuna', number[]> = {
    ours: [],
    command: [],
    xargs: [],
    optuna: [],
  };
  for (let round = 0; round < rounds; round++) {
    const spec = bench.spec(`echo-${round}`, randomSweep(trials, slots, echo));
    times.command.push(await secondsFor(() => bench.longhaul('run', spec)));
    times.ours.push(secondsOfTrials(join(dirname(spec), 'runs', `echo-${round}-spec`)));
    const input = 'x\n'.repeat(trials);
    times.xargs.push(await secondsFor(() => execa('xargs', ['-n1', `-P${slots}`, ...echo], { input })));
    const optunaArgs = ['-c', optunaSweep, `${bench.dir}/${round}.db`, String(trials)];
    if (python) times.optuna.push(Number((await execa(python, optunaArgs)).stdout));
  }
  const rate = (seconds: number[]): string => (trials / median(seconds)).toFixed(0);
  const ratios = (seconds: number[]): string =>
    times.optuna.map((optuna, round) => (optuna / (seconds[round] as number)).toFixed(2)).join(', ');
  console.log(
    `Trials a second, ${slots} at once: Longhaul ${rate(times.ours)} (${rate(times.command)} with the CLI's start), xargs ${rate(times.xargs)}`,
  );
  if (python)
    console.log(`Optuna on SQLite ${rate(times.optuna)}; ratios ${ratios(times.ours)} (${ratios(times.command)})`);
}

/** From the first trial's values to the last result. */
export function secondsOfTrials(run: string): number {
  const writtenAt = (pattern: string): number[] =>
    globSync(`jobs/*/${pattern}`, { cwd: run, absolute: true }).map((path) => statSync(path).mtimeMs);
  return (Math.max(...writtenAt('result.json')) - Math.min(...writtenAt('trial.json'))) / 1000;
}

/** A short sweep's figure is mostly of its start, when the trials all end together, and of its ragged end. */
export async function slotUse(bench: Workbench): Promise<void> {
  const seconds = 2;
  const script = `date +%s.%N >>starts; sleep ${seconds}; date +%s.%N >>ends; echo loss=1`;
  for (const [index, trials] of [200, 200, 200, 1000].entries()) {
    const name = `slots-${index}`;
    await bench.longhaul('run', bench.spec(name, randomSweep(trials, slots, ['sh', '-c', script])));
    const span = Math.max(...bench.numbersIn(`${name}/ends`)) - Math.min(...bench.numbersIn(`${name}/starts`));
    const use = (100 * trials * seconds) / slots / span;
    console.log(`Slot use with ${trials} trials of ${seconds} s, ${slots} at once: ${use.toFixed(1)}%`);
  }
}
