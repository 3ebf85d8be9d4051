import type { z } from 'zod';
import { ExpressionError, parseExpression, type Expression } from '../expression.js';
import { loosened } from '../metrics/names.js';
import { anyValue, field, FieldError, listOf, oneOf, readText, real, section, text } from './fields.js';
import type { Problem } from './problems.js';

const summary = oneOf(['best', 'last']);

const metricKeys = {
  name: text,
  goal: oneOf(['minimize', 'maximize']).default('minimize'),
  summary: summary.default('best'),
  target: real.optional(),
  impute: oneOf(['worst', 'best', 'latest']).default('worst'),
  impute_while_running: anyValue.optional(),
};

/** The text of an expression that can be read. */
export const condition = field((value) => {
  try {
    return parseExpression(readText(value)).text;
  } catch (error) {
    throw error instanceof ExpressionError ? new FieldError(error.message) : error;
  }
}).meta({ type: 'string' });

/** The keys of a sweep that say which results are wanted. */
export const objectiveKeys = {
  metric: section(metricKeys).optional(),
  metrics: listOf(section({ ...metricKeys, summary: summary.optional() })).optional(),
  constraints: listOf(condition).optional(),
};

type Written = z.output<z.ZodObject<typeof objectiveKeys>>;

export type Metric = NonNullable<Written['metric']>;

export interface Objectives {
  /** The first of `metrics`, if there are several. Its best report is a trial's scoring step. */
  metric?: Metric;
  /** One without a `summary` is read at the scoring step, so that a trial's values are those of one model. */
  metrics?: (Pick<Metric, 'name' | 'goal'> & Partial<Pick<Metric, 'summary'>>)[];
  constraints?: string[];
}

export function objectivesOf({
  metric,
  metrics = [],
  constraints = [],
}: Written): Objectives & { metric: Metric | undefined } {
  const [first] = metrics;
  return {
    metric: first ? { ...first, summary: first.summary ?? 'best' } : metric,
    metrics: first && metrics.map(({ name, goal, summary }) => ({ name, goal, summary })),
    constraints: constraints.length > 0 ? constraints : undefined,
  };
}

export function objectiveProblems(written: Written & { early_terminate?: unknown }): Problem[] {
  const { metric, metrics = [], constraints = [], early_terminate } = written;
  const isSeveral = metrics.length > 1;
  const names = metrics.map(({ name }) => loosened(name));
  const checks: [unknown, Problem['path'], string][] = [
    [metric && metrics.length > 0, ['metrics'], 'is in place of metric. Keep one of the two.'],
    [
      isSeveral && early_terminate,
      ['early_terminate'],
      'judges by one metric, and would stop the trials that are best by another. Remove it, or keep one metric and put the others under constraints.',
    ],
    [
      constraints.length > 0 && !metric && metrics.length === 0,
      ['constraints'],
      'say which trial may be best, so they need a metric. Add metric: {name: loss, goal: minimize}.',
    ],
    ...metrics.flatMap(({ target }, index): typeof checks => [
      [names.indexOf(names[index]!) < index, ['metrics', index, 'name'], 'is in the list twice. Remove one.'],
      [
        isSeveral && target !== undefined,
        ['metrics', index, 'target'],
        'would end the search for the other metrics too. Remove it, or state the bound under constraints.',
      ],
    ]),
  ];
  return [
    ...checks.flatMap(([applies, path, message]) => (applies ? [{ path, message }] : [])),
    ...constraintProblems(constraints.map((text) => parseExpression(text))),
  ];
}

/** Which results there will be is not known yet, but bounds on one of them may contradict each other. */
function constraintProblems(constraints: readonly Expression[]): Problem[] {
  return constraints.flatMap(({ names: [name] }, index) => {
    const path = ['constraints', index];
    if (name === undefined) return { path, message: 'names no result. Write one such as memory_gb <= 40.' };
    const alike = constraints.slice(0, index + 1).filter(({ names, bounds }) => bounds && names.join() === name);
    const edges = [-Infinity, ...alike.flatMap(({ bounds = [] }) => bounds), Infinity].sort((a, b) => a - b);
    const values = edges.flatMap((edge, place) => [edge, (edge + (edges[place + 1] ?? edge)) / 2]);
    try {
      if (values.some((value) => alike.every((constraint) => constraint.holds(() => value)))) return [];
      return { path, message: `leaves no value that ${name} may have. Loosen the constraints on it.` };
    } catch (error) {
      if (error instanceof ExpressionError)
        return { path, message: `is no condition on ${name}. Write one such as ${name} <= 40.` };
      throw error;
    }
  });
}
