import type { Observation } from '../../../domain/search/index.js';
import type { ValueMap } from '../../../domain/values.js';
import { printTable, printTarget } from '../report.js';
import { labelled, measure, seedOf, type Figures } from './figures.js';
import { peerFigures } from './peers.js';
import { budgets, sweep, type Outcome } from './sweep.js';
import { readTasks, type Task } from './task.js';
import { missedHypervolume, trialCounts } from './trade-off.js';

export interface CurveOptions {
  /** The folder of tasks. */
  folder: string;
  seeds: number;
  /** Measures `auto` alone, and prints one line of JSON. */
  json: boolean;
}

/** `auto` is told that time is what limits it. The table, and so the size of the budget, is hidden from it. */
const auto = { method: 'auto', budget: { job_hours: 100 } };

export function reportCurves({ folder, seeds, json }: CurveOptions): void {
  const tasks = readTasks(folder);
  const regretsOf = (keys: ValueMap): Figures =>
    measure(tasks, seeds, (task, repeat) => sweep(task, keys, seedOf(tasks, task, repeat)).regrets);

  const swept = new Map<number, Outcome>();
  const coldSweep = (task: Task, repeat: number): Outcome => {
    const seed = seedOf(tasks, task, repeat);
    return swept.get(seed) ?? swept.set(seed, sweep(task, auto, seed)).get(seed)!;
  };
  const warmRegrets = (disguise = (history: Observation[]) => history): Figures =>
    measure(tasks, seeds, (task, repeat) => {
      const sibling = tasks.find(({ table }) => table.name === task.table.sibling);
      const sources = sibling ? [disguise(coldSweep(sibling, repeat).history)] : [];
      return sweep(task, auto, seedOf(tasks, task, repeat), { sources }).regrets;
    });
  const cold = measure(tasks, seeds, (task, repeat) => coldSweep(task, repeat).regrets);
  const warm = warmRegrets();
  const missed = tradeOffs(tasks, seeds, auto);
  if (json) {
    const regrets = { cold: labelled(budgets, cold), warm: labelled(budgets, warm) };
    return console.log(JSON.stringify({ ...regrets, missedHypervolume: labelled(trialCounts, missed) }));
  }

  const misled = warmRegrets(reversed);
  const withAsha = (method: string): Figures => regretsOf({ method, early_terminate: { type: 'asha' } });
  const [sobol, tpe, bayes] = [withAsha('sobol'), withAsha('tpe'), withAsha('bayes')];
  printFigures(`Mean regret after ${budgets.join(' / ')} trainings' worth of reports`, {
    ...peerFigures(folder, budgets),
    'sobol with asha': sobol,
    'tpe with asha': tpe,
    'bayes with asha': bayes,
    auto: cold,
    'auto with learn_from': warm,
    'auto with the source reversed': misled,
  });
  printTarget('auto has regrets of 0.160, 0.094 and 0.054 or less', isWithin(cold, [0.16, 0.094, 0.054]));
  printTarget('tpe with asha is no worse than sobol with asha', isWithin(tpe, sobol.mean));
  printTarget('bayes with asha is no worse than sobol with asha', isWithin(bayes, sobol.mean));
  printTarget('learn_from gives 0.115, 0.055 and 0.035 or less', isWithin(warm, [0.115, 0.055, 0.035]));
  printTarget('a reversed source costs 1.25 times or less at 20', misled.mean.at(-1)! <= 1.25 * cold.mean.at(-1)!);

  const sobolMissed = tradeOffs(tasks, seeds, { method: 'sobol' });
  printFigures(`Share of the hypervolume missed after ${trialCounts.join(' / ')} trials`, {
    ...peerFigures(folder, trialCounts),
    sobol: sobolMissed,
    auto: missed,
  });
  printTarget('auto misses 0.234, 0.110 and 0.048 or less', isWithin(missed, [0.234, 0.11, 0.048]));
}

function tradeOffs(tasks: readonly Task[], seeds: number, keys: ValueMap): Figures {
  const twoSided = tasks.filter(({ table }) => table.objectives !== undefined);
  return measure(twoSided, seeds, (task, repeat) => missedHypervolume(task, keys, seedOf(tasks, task, repeat)));
}

/** The best result becomes the worst, and no curve or state is left to give that away. */
function reversed(history: readonly Observation[]): Observation[] {
  return history.flatMap(({ params, loss }) => (loss === undefined ? [] : { params, state: 'completed', loss: -loss }));
}

function isWithin({ mean }: Figures, limits: readonly number[]): boolean {
  return mean.every((regret, column) => regret <= limits[column]!);
}

function printFigures(title: string, methods: Record<string, Figures>): void {
  const cell = (figures: number[]): string => figures.map((figure) => figure.toFixed(3)).join(' / ');
  const families = [...Object.values(methods)[0]!.families.keys()];
  printTable(
    title,
    ['Method', 'All', 'Standard error', ...families],
    Object.entries(methods).map(([name, { mean, error, families }]) => [
      name,
      ...[mean, error, ...families.values()].map(cell),
    ]),
  );
}
