import { execa } from 'execa';
import { medianOf, randomSweep, secondsFor, type Workbench } from './workbench.js';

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

/** `PYTHON` names a Python that has Optuna, to measure it in the same run. */
export async function throughput(bench: Workbench): Promise<void> {
  const trials = 500;
  const rate = async (seconds: (time: number) => Promise<number>): Promise<string> =>
    (trials / (await medianOf(3, seconds))).toFixed(0);
  const ours = await rate((time) =>
    secondsFor(() => bench.longhaul('run', bench.spec(`echo-${time}`, randomSweep(trials, slots, echo)))),
  );
  const xargs = await rate(() =>
    secondsFor(() => execa('xargs', ['-n1', `-P${slots}`, ...echo], { input: 'x\n'.repeat(trials) })),
  );
  const python = process.env.PYTHON;
  const optuna =
    python &&
    (await rate(async (time) =>
      Number((await execa(python, ['-c', optunaSweep, `${bench.dir}/${time}.db`, String(trials)])).stdout),
    ));
  console.log(
    `Trials a second, ${slots} at once: Longhaul ${ours}, xargs ${xargs}, Optuna on SQLite ${optuna ?? 'not measured'}`,
  );
}

export async function slotUse(bench: Workbench): Promise<void> {
  const [trials, seconds] = [25 * slots, 2];
  const script = `date +%s.%N >>starts; sleep ${seconds}; date +%s.%N >>ends; echo loss=1`;
  await bench.longhaul('run', bench.spec('slots', randomSweep(trials, slots, ['sh', '-c', script])));
  const span = Math.max(...bench.numbersIn('slots/ends')) - Math.min(...bench.numbersIn('slots/starts'));
  console.log(
    `Slot use with ${seconds} s trials, ${slots} at once: ${((100 * trials * seconds) / slots / span).toFixed(1)}%`,
  );
}
