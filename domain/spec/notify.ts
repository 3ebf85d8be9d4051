import { z } from 'zod';
import { noticeFields } from '../notices.js';
import { isMap } from '../values.js';
import { section } from './fields.js';
import { jobKeys, jobProblems, resolveJob, type JobSettings } from './job-settings.js';

const { command, setup, env, backend, resources, timeout, retries } = jobKeys;
const defaultTimeout = 300;

/** A command alone, or a map of job settings. It takes none of the spec's defaults, which are meant for heavy work. */
export const notifySettings: z.ZodType<JobSettings> = z
  .preprocess(
    (value) => (isMap(value) ? value : { command: value }),
    section({ command, setup, env, backend, resources, timeout, retries }),
  )
  .transform((written, context) => {
    const job = resolveJob({ timeout: defaultTimeout }, written);
    for (const problem of jobProblems(job, [], noticeFields)) context.addIssue({ code: 'custom', ...problem });
    return job;
  });
