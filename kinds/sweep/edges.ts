import { quote } from '../../domain/jobs/shell.js';
import { formatPythonJson } from '../../domain/json.js';
import { hasEnded } from '../../domain/lifecycle.js';
import { edgesOf } from '../../domain/search/edges.js';
import type { Params } from '../../domain/values.js';
import type { SweepRun } from './plan-trial.js';
import { planAfter } from './rules/plan.js';
import { searchTrials } from './rules/trial.js';
import { readTrials } from './trials.js';

/** Before there are this many, a running sweep's best point is on an edge as often as not. */
const fewestResults = 10;

/** Says so if the winner lies on the edge of its range, and gives the command that widens that. */
export function edgeNotes(run: SweepRun, winner: Params | undefined): string[] {
  const [trials, isOver] = [searchTrials(readTrials(run)), hasEnded(run.journal.controls().phase)];
  const tried = trials.filter(({ result }) => result !== undefined).map(({ params }) => params);
  const edges = winner && (isOver || tried.length >= fewestResults) ? edgesOf(run.spec.search, winner, tried) : [];
  if (edges.length === 0) return [];

  const { cap = Infinity } = planAfter(run.spec, run.journal.events());
  const more = run.spec.repeats * Math.max(5, Math.ceil(trials.length / 2 / run.spec.repeats));
  const needsRoom = run.spec.runCap !== undefined && Math.max(cap, run.spec.runCap) <= trials.length;
  const sets = [
    ...edges.map(({ key, wider }) => `${key}=${formatPythonJson(wider)}`),
    ...(needsRoom ? [`run_cap=${trials.length + more}`] : []),
  ];
  const where = edges.map(({ name, side }) => `the ${side} edge of ${name}`).join(' and ');
  return [
    `The best point lies on ${where}, so a better one may lie beyond. To look there: longhaul amend ${run.name} ${sets.map((set) => `--set ${quote(set)}`).join(' ')}`,
  ];
}
