import type { z } from 'zod';
import { flag, oneOf, real, section, wholeNumber } from './fields.js';

const keys = {
  type: oneOf(['forecast', 'hyperband', 'asha', 'median']),
  min_iter: wholeNumber(1).optional(),
  max_iter: wholeNumber(1).optional(),
  s: wholeNumber(1).optional(),
  eta: real.refine((eta) => eta > 1, 'must be above 1.').optional(),
  strict: flag.optional(),
  min_trials: wholeNumber(1).optional(),
  grace: real.refine((share) => share >= 0 && share < 1, 'must be a share of a training, such as 0.25.').optional(),
};

export type EarlyTerminate = z.output<z.ZodObject<typeof keys>>;

export const defaultEta = 3;

const keysByType: Record<EarlyTerminate['type'], string[]> = {
  forecast: ['min_iter', 'grace'],
  hyperband: ['min_iter', 'max_iter', 's', 'eta', 'strict'],
  asha: ['min_iter', 'max_iter', 'eta'],
  median: ['min_iter', 'min_trials'],
};

export const earlyTerminate: z.ZodType<EarlyTerminate> = section(keys).superRefine((settings, context) => {
  const problem = findProblem(settings);
  if (problem) context.addIssue({ code: 'custom', path: [problem.key], message: problem.message });
});

function findProblem(settings: EarlyTerminate): { key: string; message: string } | undefined {
  const { type, min_iter, max_iter, s, eta = defaultEta } = settings;
  const used = keysByType[type];
  const unused = Object.keys(settings).find((key) => key !== 'type' && !used.includes(key));
  if (unused !== undefined)
    return { key: unused, message: `does not go with ${type} (${used.join(', ')}). Remove it.` };

  if (type === 'asha' && max_iter !== undefined && max_iter <= (min_iter ?? 1)) {
    return { key: 'max_iter', message: 'must be above min_iter, or no trial is ever judged. Raise it.' };
  }
  if (type !== 'hyperband') return undefined;
  if (max_iter === undefined) {
    return min_iter === undefined ? { key: 'min_iter', message: 'is missing. Add it, or max_iter and s.' } : undefined;
  }
  if (s === undefined) return { key: 's', message: 'is missing. max_iter needs it, as the number of bands.' };
  if (max_iter < eta) return { key: 'max_iter', message: 'must be eta or more, or there is no band. Raise it.' };
  return undefined;
}
