import { z } from 'zod';
import { ExpressionError, parseExpression, type Expression } from '../expression.js';
import { keyStep } from '../jobs/keys.js';
import { didYouMean } from '../text.js';
import { isMap, type ValueMap } from '../values.js';
import { commonKeys, commonSpec, report, type CommonSpec } from './common.js';
import { field, FieldError, flag, listOf, readText, section, text } from './fields.js';
import { byInputName } from './inputs.js';
import type { KeyPath, Problem } from './problems.js';
import { findCycle, type Ordered } from './step-order.js';
import { ownInputs, places, resultNameProblem, splitResultName } from './step-results.js';

export interface Step extends Ordered {
  /** Its spec as it was written. */
  document: ValueMap;
  /** The file that held it, from the campaign's folder, unless it was written inline. */
  file?: string;
  set: ValueMap;
  /** The result that gives each input its value, such as `tune.best.params.lr`. */
  inputs: Record<string, string>;
  condition?: string;
  needsApproval: boolean;
}

export interface CampaignSpec extends CommonSpec {
  kind: 'campaign';
  steps: Step[];
  inputs: ValueMap;
}

const mostSteps = 200;

const map = (advice: string): z.ZodType<ValueMap> =>
  field((value) => {
    if (!isMap(value)) throw new FieldError(advice);
    return value;
  });

const resultName = field((value) => {
  if (typeof value === 'string') return value.trim();
  throw new FieldError('must name a result, such as tune.best.params.lr. Give a fixed value in "set", as inputs.NAME.');
});

const step = section({
  name: text
    .refine((name) => keyStep.test(name), 'must be made of letters, digits, "-" and "_".')
    .refine((name) => name !== ownInputs, "stands for the campaign's own inputs. Choose another name."),
  spec: map("must be a spec's path, or a spec as a map."),
  file: text.optional(),
  set: map('must be a map of keys and their values, such as {run_cap: 40}.').default({}),
  inputs: byInputName(resultName).default({}),
  after: listOf(text).default([]),
  if: field((value) => (typeof value === 'boolean' ? (value ? 'True' : 'False') : readText(value))).optional(),
  follows: text.optional(),
  approve: flag.default(false),
});

type WrittenStep = z.output<typeof step>;

const { kind, name, description, output, notes, rehash, notify, inputs } = commonKeys;
const steps = z
  .array(step)
  .min(1, 'is empty. Add a step, such as {name: tune, spec: sweep.yaml}.')
  .max(mostSteps, `has more than ${mostSteps}. Make a sweep of those that differ only in their values.`);
const keys = { kind, name, description, output, notes, rehash, notify, inputs, steps };

export const campaignSpec: z.ZodType<CampaignSpec> = section(keys).transform((written, context) => {
  const names = written.steps.map(({ name }) => name);
  const problems = written.steps.flatMap((step, index) => nameProblems(step, index, names));
  const steps = problems.length > 0 ? [] : written.steps.map((step) => resolveStep(step, names));
  const cycle = findCycle(steps)?.join(' waits for ');
  if (cycle) problems.push({ path: ['steps'], message: `form a cycle: ${cycle}. Remove one of these links.` });
  report(context, problems);
  return { kind: 'campaign', ...commonSpec(written, []), steps, inputs: written.inputs ?? {} };
});

/** An `if`, in which a step's name or a metric's may hold a hyphen or a slash. */
export function parseCondition(condition: string, steps: readonly string[]): Expression {
  return parseExpression(condition, (name) => resultNameProblem(name, steps) === undefined);
}

function resolveStep(step: WrittenStep, names: readonly string[]): Step {
  const { name, spec, file, set, inputs, follows, approve } = step;
  const results = [...Object.values(inputs), ...(step.if === undefined ? [] : parseCondition(step.if, names).names)];
  // Where the step that it follows writes is known as soon as that has started.
  const awaited = results
    .map(splitResultName)
    .filter(({ step, field }) => step !== ownInputs && !(step === follows && places.includes(field)));
  const needs = [...new Set([...awaited.map(({ step }) => step), ...step.after])];
  return { name, document: spec, file, set, inputs, needs, follows, condition: step.if, needsApproval: approve };
}

function nameProblems(step: WrittenStep, index: number, names: readonly string[]): Problem[] {
  const notAStep = (name?: string): string | false =>
    name !== undefined &&
    !names.includes(name) &&
    `names ${name.slice(0, 80)}, which is not a step. ${didYouMean(name, names)}`;
  const checks: [KeyPath, (string | false)?][] = [
    [['name'], names.indexOf(step.name) < index && 'is the name of an earlier step. Choose another.'],
    [['follows'], notAStep(step.follows)],
    [['if'], step.if !== undefined && conditionProblem(step.if, names)],
    ...step.after.map((name): [KeyPath, string | false] => [['after'], notAStep(name)]),
    ...Object.entries(step.inputs).map(([input, result]): [KeyPath, string?] => [
      ['inputs', input],
      resultNameProblem(result, names),
    ]),
  ];
  return checks.flatMap(([key, message]) => (message ? [{ path: ['steps', index, ...key], message }] : []));
}

function conditionProblem(condition: string, steps: readonly string[]): string | undefined {
  try {
    return parseCondition(condition, steps)
      .names.map((name) => resultNameProblem(name, steps))
      .find(Boolean);
  } catch (error) {
    if (error instanceof ExpressionError) return error.message;
    throw error;
  }
}
