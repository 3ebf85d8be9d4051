import type { z } from 'zod';
import { budget } from './budget.js';
import { FieldError, field, listOf, mostAtOnce, readText, text, wholeNumber } from './fields.js';
import { duration } from './units.js';

/** Where a run's models come from. */
export interface ModelSource {
  patterns: string[];
  /** How many seconds a file must be unchanged to count. */
  settle: number;
  /** A regular expression that finds a model's number in its name. */
  number?: string;
  /** The name or the folder of the run that writes them. This one ends after it. */
  follows?: string;
  /** Only files are models, and their stems name them, as in the run folder's first format. */
  filesByStem?: boolean;
}

export const patterns = listOf(
  text.refine((pattern) => pattern.trim() !== '' && !pattern.includes('${'), 'must be a file pattern, with no macro.'),
);

const regularExpression = field((value) => {
  const source = readText(value);
  try {
    RegExp(source);
  } catch {
    throw new FieldError("is not a regular expression. Write one such as 'step-(\\d+)', in single quotes.");
  }
  return source;
});

/** The keys that a zoo and an eval share. */
export const modelKeys = {
  models: patterns.refine((list) => list.length > 0, 'is empty. Give a pattern, such as "checkpoints/*.pt".'),
  settle: duration.default(5),
  number: regularExpression.optional(),
  follows: text.refine((run) => run !== '', "is empty. Give a run's name, or remove it.").optional(),
  concurrency: wholeNumber(1, mostAtOnce).optional(),
  budget: budget.optional(),
};

export function modelSource({ models, settle, number, follows }: z.output<z.ZodObject<typeof modelKeys>>): ModelSource {
  return { patterns: models, settle, number, follows };
}
