import { execa } from 'execa';
import { median, sum } from '../../domain/math/statistics.js';
import { parameterImportance } from '../../domain/search/importance.js';
import { createSampler, type Observation } from '../../domain/search/index.js';
import type { SearchSpec } from '../../domain/spec/search.js';
import type { Params } from '../../domain/values.js';
import { cube, overVector, specFor } from './problem.js';
import { figure, printTable, printTarget, sourcePath } from './report.js';

const sizes = [100, 1000, 5000, 100_000];
const peerSizes = sizes.slice(0, 3);
const bowl = overVector('bowl', cube(10, 0, 1), 0, (x) => sum(x.map((value) => (value - 0.3) ** 2)));

export async function reportCost(): Promise<void> {
  const histories = sizes.map(randomHistory);
  const timesOf = (method: SearchSpec['method'], disturb = (history: Observation[]) => history): number[][] =>
    histories.map((history) => suggestionTimes(method, disturb(history)));
  const times = {
    random: timesOf('random'),
    sobol: timesOf('sobol'),
    tpe: timesOf('tpe'),
    bayes: timesOf('bayes'),
    'bayes, a fifth failed and 100 running': timesOf('bayes', withUnfinished),
  };
  const spec = specFor('random', bowl.parameters);
  const importance = histories.map((history) => cpuMilliseconds(() => parameterImportance(spec, history)));
  const optuna = await optunaTimes();

  const cell = ([first = NaN, ...rest]: number[]): string => `${figure(median(rest))} (${figure(first)})`;
  printTable(
    'CPU ms for a suggestion with 10 parameters: median of 11 (and the first after a restart)',
    ['Earlier trials', ...sizes.map(String)],
    [
      ...Object.entries(times).map(([name, bySize]) => [name, ...bySize.map(cell)]),
      ...(optuna ? [[`Optuna ${optuna.version} multivariate TPE`, ...optuna.times.map(figure), '-']] : []),
      ['parameter importance', ...importance.map(figure)],
    ],
  );
  const slowest = Math.max(...times.bayes.flat(), ...times['bayes, a fifth failed and 100 running'].flat());
  printTarget(`bayes takes under 1 s at any size (slowest: ${figure(slowest)} ms)`, slowest < 1000);
  if (optuna) printTarget('tpe is quicker than Optuna at 5,000 trials', median(times.tpe[2]!) < optuna.times[2]!);
  else console.log('- not measured: Optuna. Set PYTHON to an interpreter that has it.');
}

function evaluate(params: Params): Observation {
  return { params, state: 'completed', loss: bowl.loss(params) };
}

function randomHistory(size: number): Observation[] {
  const sampler = createSampler(specFor('random', bowl.parameters), 0);
  const history: Observation[] = [];
  while (history.length < size) history.push(evaluate(sampler.suggest(history)!));
  return history;
}

function withUnfinished(history: Observation[]): Observation[] {
  const ended = history.map((trial): Observation =>
    Number(trial.params.x0) > 0.8 ? { params: trial.params, state: 'failed' } : trial,
  );
  const running = randomHistory(100).map(({ params }): Observation => ({
    params: { ...params, x0: 0.5 },
    state: 'running',
  }));
  return [...ended, ...running];
}

function suggestionTimes(method: SearchSpec['method'], earlier: Observation[]): number[] {
  const sampler = createSampler(specFor(method, bowl.parameters), 0);
  const history = [...earlier];
  return Array.from({ length: 12 }, () => cpuMilliseconds(() => history.push(evaluate(sampler.suggest(history)!))));
}

function cpuMilliseconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function optunaTimes(): Promise<{ version: string; times: number[] } | undefined> {
  if (!process.env.PYTHON) return undefined;
  const { stdout } = await execa(process.env.PYTHON, [sourcePath('peers/suggest_time.py'), ...peerSizes.map(String)]);
  return JSON.parse(stdout) as { version: string; times: number[] };
}
