import { z } from 'zod';
import type { Budget } from '../budget.js';
import type { Scoring } from '../metrics/stats.js';
import type { Value } from '../values.js';
import { anyValue, flag, text } from './fields.js';
import { byInputName } from './inputs.js';
import { jobKeys, type JobSettings } from './job-settings.js';
import { notifySettings } from './notify.js';
import type { Problem } from './problems.js';

/** The keys that every kind of spec has. */
export const commonKeys = {
  ...jobKeys,
  snapshot: z
    .union([z.boolean(), jobKeys.snapshot], {
      error: 'must be true, false, or relative paths with no ".." and no macro.',
    })
    .optional(),
  kind: anyValue.optional(),
  name: text.optional(),
  description: text.optional(),
  output: text.optional(),
  notes: anyValue.optional(),
  inputs: byInputName(anyValue).optional(),
  rehash: flag.default(false),
  notify: notifySettings.optional(),
};

export interface CommonSpec {
  /** The run's folder. */
  output?: string;
  /** Copied into the run's records. */
  notes?: Value;
  /** Hash pinned files at every check, even those that look unchanged. */
  rehash: boolean;
  /** Runs when the run ends, pauses itself or crowns a champion. It is not one of `jobs`. */
  notify?: JobSettings;
  /** What its jobs are scored by. */
  metric?: Scoring & { name: string };
  /** The `budget` of a run of many jobs. */
  limits?: Budget;
  /** What `${program}` gives. */
  program?: string;
  /** For a Kubernetes backend that names none. */
  image?: string;
  /** An `${envvar:X}` that is not set gives the text X, as in the run folder's first format. */
  unsetVariableIsName?: boolean;
  /** Its jobs run a copy of the project's code, which Longhaul finds itself. */
  freezesCode?: boolean;
  /** Every kind of job that the run has, in the order of their first use. */
  jobs: JobSettings[];
}

export function commonSpec(
  written: z.output<z.ZodObject<typeof commonKeys>>,
  jobs: JobSettings[],
  { freezesCode: byDefault = false } = {},
): CommonSpec {
  const { output, notes, rehash, notify } = written;
  const freezesCode = (written.snapshot ?? byDefault) === true && jobs.every(({ snapshot }) => snapshot.length === 0);
  return { output, notes, rehash, notify, freezesCode: freezesCode || undefined, jobs };
}

export function report(context: z.RefinementCtx, problems: Problem[]): void {
  for (const { path, message } of problems) context.addIssue({ code: 'custom', path, message });
}
