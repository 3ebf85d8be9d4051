import { z } from 'zod';
import { keyStep } from '../jobs/keys.js';
import { section, text, wholeNumber } from './fields.js';
import {
  innerPath,
  jobKeys,
  jobProblems,
  resolveJob,
  sharedFileProblems,
  type JobSettings,
  type WrittenJob,
} from './job-settings.js';
import type { Problem } from './problems.js';

/** One step of a trial. A sweep with a single command has one stage, which has no name. */
export interface Stage {
  name?: string;
  /** A pattern in the trial's folder. Each match is a job. */
  forEach?: string;
  allowFailures: number;
  /** This stage's jobs at once, over all trials. */
  concurrency?: number;
  job: JobSettings;
}

const stageName = text
  .refine((name) => keyStep.test(name), 'must be made of letters, digits, "-" and "_".')
  .refine((name) => name !== 'out', "is the name of a trial's own folder. Choose another.");

const stage = section({
  ...jobKeys,
  name: stageName,
  for_each: innerPath.optional(),
  allow_failures: wholeNumber(0).optional(),
  // The keys of the jobs that count against it have to fit in one of Temporal's payloads.
  concurrency: wholeNumber(1, 10_000).optional(),
});

export const writtenStages = z.array(stage).min(1, 'is empty. Add a stage, or use command.');

export function resolveStages(defaults: WrittenJob, stages: z.output<typeof writtenStages> | undefined): Stage[] {
  if (stages === undefined) return [{ allowFailures: 0, job: resolveJob(defaults) }];
  return stages.map((own) => ({
    name: own.name,
    forEach: own.for_each,
    allowFailures: own.allow_failures ?? 0,
    concurrency: own.concurrency,
    job: resolveJob(defaults, own),
  }));
}

export function stageProblems(stages: readonly Stage[], macros: readonly string[]): Problem[] {
  return stages.flatMap(({ name, forEach, allowFailures, job }, index) => {
    const path = name === undefined ? [] : ['stages', index];
    const problems = jobProblems(job, path, forEach === undefined ? macros : [...macros, 'item']);
    problems.push(...sharedFileProblems(job, path));
    if (stages.findIndex((other) => other.name === name) < index) {
      problems.push({ path: [...path, 'name'], message: 'is the name of an earlier stage. Choose another.' });
    }
    if (allowFailures > 0 && forEach === undefined) {
      problems.push({
        path: [...path, 'allow_failures'],
        message: 'counts the items of for_each. Add that, or remove this.',
      });
    }
    if (index === 0 && forEach !== undefined) {
      problems.push({ path: [...path, 'for_each'], message: 'matches what an earlier stage made. Put one before it.' });
    }
    return problems;
  });
}
