import type { z } from 'zod';
import { commonKeys, commonSpec, report, type CommonSpec } from './common.js';
import { section } from './fields.js';
import { jobProblems, resolveJob, sharedFileProblems, type JobSettings } from './job-settings.js';
import { modelKeys, modelSource, type ModelSource } from './models.js';

export interface EvalSpec extends CommonSpec {
  kind: 'eval';
  models: ModelSource;
  job: JobSettings;
  concurrency?: number;
}

export const evalSpec: z.ZodType<EvalSpec> = section({ ...commonKeys, ...modelKeys }).transform((written, context) => {
  const job = resolveJob(written);
  report(context, [...jobProblems(job, [], ['model', 'model_name']), ...sharedFileProblems(job, [])]);
  const { concurrency } = written;
  return { kind: 'eval', ...commonSpec(written, [job]), models: modelSource(written), job, concurrency };
});
