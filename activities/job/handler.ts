import { retryPolicy, type RetryPolicy } from '../../domain/jobs/policy.js';
import type { JobSpec } from '../../domain/spec/job.js';
import { noSuchJob, planSingleJob } from '../jobs/plan.js';
import type { KindHandler } from '../kinds.js';

export const jobHandler: KindHandler<JobSpec, { policy: RetryPolicy }> = {
  position: (run) => ({ policy: retryPolicy(run.spec.job) }),
  settingsOf(run, key) {
    if (key !== 'job') throw noSuchJob(run);
    return run.spec.job;
  },
  planJob: (run, key) => planSingleJob(run, key, run.spec.job),
  preview: (run) => ({ jobs: [planSingleJob(run, 'job', run.spec.job)], warnings: [] }),
};
