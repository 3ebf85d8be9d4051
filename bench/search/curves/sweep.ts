import { createSampler, type Observation, type SearchContext } from '../../../domain/search/index.js';
import type { ValueMap } from '../../../domain/values.js';
import { createStoppingRule } from '../../../domain/stopping/index.js';
import { bestOf } from '../../../domain/stopping/rule.js';
import type { Row, Task } from './task.js';

export const workers = 4;
/** In full trainings. */
export const budgets = [5, 10, 20];

export interface Outcome {
  /** At each budget. */
  regrets: number[];
  history: Observation[];
}

type Trial = Observation & { curve: number[] };

/** Runs a sweep with these keys on a table. The workers take turns, and a turn is one report. */
export function sweep(task: Task, keys: ValueMap, seed: number, context?: SearchContext): Outcome {
  const { search } = task.spec({ metric: task.table.metric, ...keys });
  const sampler = createSampler(search, seed, context);
  const rule = search.early_terminate && createStoppingRule(search.early_terminate);
  const history: Trial[] = [];
  const used = new Set<number>();

  const start = (): { trial: Trial; row: Row } | undefined => {
    const params = used.size < task.rows.length ? sampler.suggest(history) : undefined;
    if (!params) return undefined;
    history.push({ params, state: 'running', curve: [] });
    return { trial: history.at(-1)!, row: task.takeRow(params, used) };
  };
  const isGivenUp = (trial: Trial): boolean => {
    const others = history.filter((other) => other !== trial);
    const those = (state: Trial['state']): number[][] => others.filter((other) => other.state === state).map(curveOf);
    const contenders = { finished: those('completed'), running: those('running') };
    return rule?.judge(trial.curve, others.map(curveOf), contenders) !== undefined;
  };

  const slots = Array.from({ length: workers }, (): ReturnType<typeof start> => undefined);
  const bests: number[] = [];
  for (let turn = 0; bests.length < budgets.at(-1)! * task.fullTraining; turn++) {
    const slot = (slots[turn % workers] ??= start());
    if (!slots.some(Boolean)) break;
    if (!slot) continue;
    const { trial, row } = slot;
    const loss = row.curve[trial.curve.length] ?? undefined;
    bests.push(Math.min(bests.at(-1) ?? Infinity, loss ?? Infinity));
    if (loss === undefined) trial.state = 'failed';
    else if (trial.curve.push(loss) === row.curve.length) end(trial, 'completed');
    else if (isGivenUp(trial)) end(trial, 'pruned');
    if (trial.state !== 'running') slots[turn % workers] = undefined;
  }
  const regrets = budgets.map((budget) => task.regret(bests[budget * task.fullTraining - 1] ?? bests.at(-1)!));
  return { regrets, history };
}

function curveOf({ curve }: Trial): number[] {
  return curve;
}

function end(trial: Trial, state: Trial['state']): void {
  trial.state = state;
  trial.loss = bestOf(trial.curve);
}
