import { z } from 'zod';
import { isMap, type Params } from '../values.js';
import { earlyTerminate } from './early-terminate.js';
import { field, FieldError, flag, listOf, oneOf, wholeNumber } from './fields.js';
import { condition } from './objectives.js';
import { parameters } from './parameters.js';

const method = z.preprocess(
  (value, context) => {
    if (typeof value === 'string' && value.trim().toLowerCase() === 'custom') {
      const message = "is custom, which needs W&B's server. Use auto, or list your own points under `initial`.";
      context.addIssue({ code: 'custom', message });
    }
    return value;
  },
  oneOf(['auto', 'grid', 'random', 'bayes', 'tpe', 'sobol']),
);

const point = field((value): Params => {
  if (!isMap(value)) throw new FieldError('must give values by name, such as {lr: 0.001}.');
  return value;
});

/** The keys of a sweep that say where to look, and when to give a trial up. */
export const searchKeys = {
  method,
  parameters,
  require: listOf(condition).optional(),
  seed: wholeNumber(0).optional(),
  initial: listOf(point).default([]),
  shuffle: flag.default(false),
  early_terminate: earlyTerminate.optional(),
};

export type WrittenSearch = z.output<z.ZodObject<typeof searchKeys>>;

/** A search in which `auto` has been resolved. */
export type SearchSpec = Omit<WrittenSearch, 'method'> & { method: Exclude<WrittenSearch['method'], 'auto'> };

/** Whether suggestions depend on the trials' states and losses, and not only on their params. */
export function learnsFromResults({ method }: Pick<WrittenSearch, 'method'>): boolean {
  return method === 'auto' || method === 'bayes' || method === 'tpe';
}
