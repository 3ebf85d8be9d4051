import { mean, median } from '../../domain/math/statistics.js';
import { heldOutProblems } from './held-out-problems.js';
import { bestTpeRegret, peerRegret, type Budget } from './peers.js';
import type { Problem } from './problem.js';
import { figure, percent, printTable, printTarget } from './report.js';
import { regretAfter, simulate, type Plan, type Trial } from './simulate.js';
import { cliff, standardProblems } from './standard-problems.js';

/** A method's median regret on a problem. */
type Column = (problem: Problem, budget: Budget) => number;

const budgets: Budget[] = [50, 100];
const models = ['bayes', 'tpe'] as const;
const simulated = new Map<string, Trial[][]>();

const peersRandom: Column = ({ name }, budget) => peerRegret('random', name, budget);
const bestPeerTpe: Column = ({ name }, budget) => bestTpeRegret(name, budget);

export function reportQuality(seeds: number): void {
  const [bayes, tpe] = [column('bayes', seeds), column('tpe', seeds)];
  printRegrets('Median regret at 50 / 100 trials', standardProblems, {
    random: peersRandom,
    'best TPE peer': bestPeerTpe,
    'Optuna GP': ({ name }, budget) => peerRegret('optuna-gp', name, budget),
    sobol: column('sobol', seeds),
    tpe,
    bayes,
  });
  const ratio = (of: Column, budget: Budget): number => meanRatio(standardProblems, of, peersRandom, budget);
  printTarget('bayes has a mean ratio of 0.022 or less at 50 trials', ratio(bayes, 50) <= 0.022);
  printTarget(
    'bayes is no worse than the best TPE peer on each problem at 50 and 100 trials',
    standardProblems.every((problem) => budgets.every((at) => bayes(problem, at) <= bestPeerTpe(problem, at))),
  );
  printTarget('tpe has mean ratios of 0.41 and 0.34 or less', ratio(tpe, 50) <= 0.41 && ratio(tpe, 100) <= 0.34);
  for (const method of models) {
    const shares = budgets.map((budget) => divergedShare(sweeps(cliff, method, seeds, 1), budget));
    const measured = shares.map((share) => percent(share)).join(' / ');
    printTarget(`under 25% of ${method}'s trials diverge on cliff (${measured})`, Math.max(...shares) < 0.25);
  }
}

export function reportParallel(seeds: number): void {
  const columns = Object.fromEntries(models.map((method) => [method, column(method, seeds, 8)]));
  printRegrets('Median regret at 50 / 100 trials, 8 at once', standardProblems, { random: peersRandom, ...columns });
  for (const method of models) {
    const [alone, together] = [column(method, seeds), column(method, seeds, 8)];
    const behind = standardProblems.filter((problem) => together(problem, 100) > alone(problem, 50));
    const exceptions = behind.length === 0 ? '' : ` (behind on ${behind.map(({ name }) => name).join(', ')})`;
    printTarget(`${method} at 100 trials is no worse than one at a time at 50${exceptions}`, behind.length === 0);
    const share = divergedShare(sweeps(cliff, method, seeds, 8), 100);
    printTarget(`under 25% of ${method}'s 100 trials diverge on cliff (${percent(share)})`, share < 0.25);
  }
}

export function reportHeldOut(seeds: number): void {
  const methods = ['random', 'sobol', 'tpe', 'bayes'] as const;
  const columns = Object.fromEntries(methods.map((method) => [method, column(method, seeds)]));
  printRegrets('Median regret at 50 / 100 trials on held-out problems', heldOutProblems, columns);
}

/** The first column is the baseline. */
function printRegrets(title: string, problems: Problem[], columns: Record<string, Column>): void {
  const all = Object.values(columns);
  const cell = (at: (budget: Budget) => number): string =>
    budgets.map((budget) => (Number.isNaN(at(budget)) ? '-' : figure(at(budget)))).join(' / ');
  const rows = problems.map((problem) => [problem.name, ...all.map((of) => cell((budget) => of(problem, budget)))]);
  const ratios = all.map((of) => cell((budget) => meanRatio(problems, of, all[0]!, budget)));
  printTable(title, ['Problem', ...Object.keys(columns)], [...rows, ['Mean ratio to random', ...ratios]]);
}

/** A geometric mean. One regret of zero would make it zero whatever the rest are, so such a problem is left out. */
function meanRatio(problems: Problem[], of: Column, baseline: Column, budget: Budget): number {
  const ratios = problems.map((problem) => of(problem, budget) / baseline(problem, budget));
  return Math.exp(mean(ratios.filter((ratio) => ratio !== 0).map(Math.log)));
}

function column(method: Plan['method'], seeds: number, concurrency = 1): Column {
  return (problem, budget) =>
    median(sweeps(problem, method, seeds, concurrency).map((trials) => regretAfter(trials, budget)));
}

function sweeps(problem: Problem, method: Plan['method'], seeds: number, concurrency: number): Trial[][] {
  const key = [problem.name, method, seeds, concurrency].join();
  if (!simulated.has(key)) {
    const plan = { method, trials: Math.max(...budgets), concurrency };
    const runs = Array.from({ length: seeds }, (_, seed) => simulate(problem, plan, seed));
    simulated.set(key, runs);
  }
  return simulated.get(key)!;
}

function divergedShare(runs: Trial[][], budget: Budget): number {
  return mean(runs.flatMap((trials) => trials.slice(0, budget)).map(({ regret }) => Number(Number.isNaN(regret))));
}
