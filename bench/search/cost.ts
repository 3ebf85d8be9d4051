import { execa } from 'execa';
import { mean, median, sum } from '../../domain/math/statistics.js';
import { parameterImportance } from '../../domain/search/importance.js';
import { createSampler, type Observation } from '../../domain/search/index.js';
import type { WrittenSearch } from '../../domain/spec/search.js';
import type { Params } from '../../domain/values.js';
import { cube, overVector, specFor, type Problem } from './problem.js';
import { figure, printTable, printTarget, sourcePath } from './report.js';

const sizes = [100, 1000, 5000, 100_000];
const peerSizes = sizes.slice(0, 3);
const widths = [50, 500];
const bowlOf = (width: number): Problem =>
  overVector('bowl', cube(width, 0, 1), 0, (x) => sum(x.map((value) => (value - 0.3) ** 2)));
const bowl = bowlOf(10);

export async function reportCost(): Promise<void> {
  const histories = sizes.map((size) => drawnHistory(size));
  const timesOf = (method: WrittenSearch['method'], disturb = (history: Observation[]) => history): number[][] =>
    histories.map((history) => suggestionTimes(method, disturb(history)));
  const times = {
    random: timesOf('random'),
    // After a restart it walks past its own earlier points.
    sobol: sizes.map((size) => suggestionTimes('sobol', drawnHistory(size, bowl, 'sobol'))),
    tpe: timesOf('tpe'),
    bayes: timesOf('bayes'),
    'bayes, a fifth failed and 100 running': timesOf('bayes', withUnfinished),
    'auto, most stopped early': timesOf('auto', withCurves),
    'auto, two metrics': timesOf('auto', withTwoMetrics),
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
  const slowest = Math.max(...Object.values(times).flat(2));
  printTarget(`a suggestion takes under 1 s at any size (slowest: ${figure(slowest)} ms)`, slowest < 1000);
  if (optuna) printTarget('tpe is quicker than Optuna at 5,000 trials', median(times.tpe[2]!) < optuna.times[2]!);
  else console.log('- not measured: Optuna. Set PYTHON to an interpreter that has it.');
}

export function reportWidth(): void {
  const timesOf = (method: WrittenSearch['method'], disturb = (history: Observation[]) => history): number[] =>
    widths.map(bowlOf).map((problem) => mean(suggestionTimes(method, disturb(drawnHistory(200, problem)), problem, 4)));
  const times = Object.entries({
    tpe: timesOf('tpe'),
    bayes: timesOf('bayes'),
    'auto, most stopped early': timesOf('auto', withCurves),
    'auto, two metrics': timesOf('auto', withTwoMetrics),
  });
  printTable(
    'CPU ms for a suggestion after 200 trials: mean of 4',
    ['Parameters', ...widths.map(String)],
    times.map(([name, byWidth]) => [name, ...byWidth.map(figure)]),
  );
  const slowest = Math.max(...times.flatMap(([, byWidth]) => byWidth));
  printTarget(`a suggestion takes under 1 s at any width (slowest: ${figure(slowest)} ms)`, slowest < 1000);
  const growth = Math.max(...times.map(([, [narrow = NaN, wide = NaN]]) => wide / narrow));
  printTarget(`ten times the parameters cost ten times or less (${figure(growth)} times)`, growth <= 10);
}

function evaluate(params: Params, problem: Problem): Observation {
  return { params, state: 'completed', loss: problem.loss(params) };
}

function drawnHistory(size: number, problem = bowl, method: 'random' | 'sobol' = 'random'): Observation[] {
  const sampler = createSampler(specFor(method, problem.parameters), 0);
  const history: Observation[] = [];
  while (history.length < size) history.push(evaluate(sampler.suggest(history)!, problem));
  return history;
}

/** One trial in twenty runs its 50 reports, and the rest stop after a few. */
function withCurves(history: Observation[]): Observation[] {
  return history.map(({ params, loss = 0 }, index) => {
    const isWhole = index % 20 === 0;
    const curve = Array.from({ length: isWhole ? 50 : 1 + (index % 4) }, (_, report) => loss + 1 / (report + 1));
    return { params, state: isWhole ? 'completed' : 'pruned', loss: curve.at(-1), curve };
  });
}

/** The second metric gets worse as the first parameter nears its best. */
function withTwoMetrics(history: Observation[]): Observation[] {
  return history.map((trial) => ({ ...trial, losses: [trial.loss ?? 0, -Number(trial.params.x0)] }));
}

function withUnfinished(history: Observation[]): Observation[] {
  const ended = history.map((trial): Observation =>
    Number(trial.params.x0) > 0.8 ? { params: trial.params, state: 'failed' } : trial,
  );
  const running = drawnHistory(100).map(({ params }): Observation => ({
    params: { ...params, x0: 0.5 },
    state: 'running',
  }));
  return [...ended, ...running];
}

function suggestionTimes(
  method: WrittenSearch['method'],
  earlier: Observation[],
  problem = bowl,
  count = 12,
): number[] {
  const sampler = createSampler(specFor(method, problem.parameters), 0);
  const history = [...earlier];
  const hasTwoMetrics = earlier[0]?.losses !== undefined;
  const addTrial = (): void => {
    const trial = evaluate(sampler.suggest(history)!, problem);
    history.push(...(hasTwoMetrics ? withTwoMetrics([trial]) : [trial]));
  };
  // With two metrics every other trial is a leap, which fits no model. The dearer of each pair counts.
  return Array.from({ length: count }, () =>
    Math.max(cpuMilliseconds(addTrial), hasTwoMetrics ? cpuMilliseconds(addTrial) : 0),
  );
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
