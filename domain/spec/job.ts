import type { z } from 'zod';
import { commonKeys, commonSpec, report, type CommonSpec } from './common.js';
import { section } from './fields.js';
import { jobProblems, resolveJob, type JobSettings } from './job-settings.js';

export interface JobSpec extends CommonSpec {
  kind: 'job';
  job: JobSettings;
}

export const jobSpec: z.ZodType<JobSpec> = section(commonKeys).transform((written, context) => {
  const job = resolveJob(written);
  report(context, jobProblems(job, [], []));
  return { kind: 'job', ...commonSpec(written, [job]), job };
});
