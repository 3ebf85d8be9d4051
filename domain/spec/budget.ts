import { z } from 'zod';
import type { Budget } from '../budget.js';
import { gpusOf } from '../jobs/gpus.js';
import { isMap } from '../values.js';
import { field, FieldError, readText, real, section } from './fields.js';
import type { JobSettings } from './job-settings.js';
import type { Problem } from './problems.js';
import { timeLimit } from './units.js';

const hours = real.refine((hours) => hours > 0, 'must be above zero. Leave it out for no limit.');

const moment = field((value) => {
  const [, day, time = '00:00', zone = ''] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/.exec(readText(value).trim()) ??
    [];
  // The parser would take 30 February for a day in March.
  const [at, midnight] = [new Date(`${day}T${time}${zone}`), new Date(`${day}T00:00Z`)];
  if (!Number.isNaN(at.getTime()) && midnight.toISOString().startsWith(`${day}`)) return at.toISOString();
  throw new FieldError(
    'is not a time. Write it as 2027-01-15T09:00, which is local time, or add a zone such as Z or +01:00.',
  );
});

export const budget = z
  .preprocess(
    (value) => (isMap(value) ? value : { time: value }),
    section({
      gpu_hours: hours.optional(),
      job_hours: hours.optional(),
      time: timeLimit.optional(),
      until: moment.optional(),
    }),
  )
  .transform(({ gpu_hours, job_hours, time, until }): Budget => ({
    gpuHours: gpu_hours,
    jobHours: job_hours,
    seconds: time,
    until,
  }));

export function budgetProblems(limits: Budget | undefined, jobs: readonly JobSettings[]): Problem[] {
  if (limits?.gpuHours === undefined || jobs.some((job) => gpusOf(job) > 0)) return [];
  const message = 'would never be reached, as no job asks for a GPU. Add resources: {gpus: 1}, or use job_hours.';
  return [{ path: ['budget', 'gpu_hours'], message }];
}
