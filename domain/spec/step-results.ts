import { didYouMean } from '../text.js';

/** Something that one step of a campaign gives another, such as `tune.best.params.lr`. */
export interface ResultName {
  step: string;
  /** Such as `best.params.lr`. */
  field: string;
}

/** Stands where a step's name would, for the campaign's own inputs. */
export const ownInputs = 'inputs';

export const places = ['dir', 'out'];
export const bestFields = ['value', 'path', 'args', 'params', 'trial', 'step'].map((field) => `best.${field}`);

export function splitResultName(name: string): ResultName {
  const [step = '', ...rest] = name.split('.');
  return { step, field: rest.join('.') };
}

/** Why no step could give this, if none could. It continues a sentence. */
export function resultNameProblem(name: string, steps: readonly string[]): string | undefined {
  const { step, field } = splitResultName(name);
  if (step === ownInputs) return undefined;
  if (!steps.includes(step)) return `names ${step.slice(0, 80)}, which is not a step. ${didYouMean(step, steps)}`;
  if ([...places, ...bestFields].includes(field) || /^(metrics|best\.params)\../.test(field)) return undefined;
  const known = [...places, 'metrics.NAME', ...bestFields, 'best.params.NAME'].map((field) => `${step}.${field}`);
  return `names ${name.slice(0, 80)}, which no step gives. ${didYouMean(name, known)}`;
}

/** The key of the job whose `${out}` and metrics are the run's, for the kinds that have one. */
export const mainJobs: Partial<Record<string, string>> = { job: 'job', 'probe-train': 'train' };

/** Whether the spec says how its run's trials or models are ranked. */
export function ranks(spec: { kind: string; metric?: unknown; rankBy?: unknown }): boolean {
  return spec.kind === 'zoo' || (spec.metric ?? spec.rankBy) !== undefined;
}
