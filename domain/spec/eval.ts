import { z } from 'zod';
import { goalByName } from '../metrics/goal.js';
import type { Scoring } from '../metrics/stats.js';
import { isMap } from '../values.js';
import { budgetProblems } from './budget.js';
import { commonKeys, commonSpec, report, type CommonSpec } from './common.js';
import { oneOf, section, text } from './fields.js';
import { jobProblems, resolveJob, sharedFileProblems, type JobSettings } from './job-settings.js';
import { modelKeys, modelSource, type ModelSource } from './models.js';

export interface EvalSpec extends CommonSpec {
  kind: 'eval';
  models: ModelSource;
  job: JobSettings;
  concurrency?: number;
  /** Its `metric`. Models are ranked by the last value that each reported. */
  rankBy?: { name: string; goal: Scoring['goal'] };
}

const metric = z
  .preprocess(
    (value) => (isMap(value) ? value : { name: value }),
    section({ name: text, goal: oneOf(['minimize', 'maximize']).optional() }),
  )
  .transform(({ name, goal = goalByName(name) }, context) => {
    if (goal !== undefined) return { name, goal };
    context.addIssue({
      code: 'custom',
      message: 'has no goal, and its name implies none. Add goal: maximize or goal: minimize.',
    });
    return z.NEVER;
  });

export const evalSpec: z.ZodType<EvalSpec> = section({
  ...commonKeys,
  ...modelKeys,
  metric: metric.optional(),
}).transform((written, context) => {
  const job = resolveJob(written);
  report(context, [
    ...jobProblems(job, [], ['model', 'model_name']),
    ...sharedFileProblems(job, []),
    ...budgetProblems(written.budget, [job]),
  ]);
  const { concurrency } = written;
  return {
    kind: 'eval',
    ...commonSpec(written, [job]),
    models: modelSource(written),
    job,
    concurrency,
    rankBy: written.metric,
    limits: written.budget,
  };
});
