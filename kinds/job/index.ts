import { retryPolicy } from '../../domain/jobs/policy.js';
import { hasEndedEarly } from '../../domain/lifecycle.js';
import type { JobSpec } from '../../domain/spec/job.js';
import { didNotSucceed, latestVerdict } from '../../store/units.js';
import { noSuchJob, planSingleJob } from '../job-plan.js';
import type { KindHandler } from '../kind.js';
import { describeJobs, jobTable, summarizeJobs, type JobsSummary } from './summary.js';

export const jobHandler: KindHandler<JobSpec, JobsSummary & { kind: 'job' }> = {
  workflowType: 'job',
  position: (run) => ({ policy: retryPolicy(run.spec.job) }),
  settingsOf(run, key) {
    if (key !== 'job') throw noSuchJob(run);
    return run.spec.job;
  },
  planJob: (run, key) => planSingleJob(run, key, run.spec.job),
  preview: (run) => ({ jobs: [planSingleJob(run, 'job', run.spec.job)], warnings: [] }),
  summarize: (run) => ({ kind: 'job', ...summarizeJobs(run) }),
  describe: describeJobs,
  export: jobTable,
  retry(run, _only, again) {
    if (again && latestVerdict(run, 'job')) return { units: ['job'], keys: ['job'], afresh: ['job'] };
    const keys = didNotSucceed(run, 'job') ? ['job'] : [];
    // A run may fail before its job has any attempt, as on a changed digest.
    return { units: hasEndedEarly(run.journal.controls().phase) ? ['job'] : keys, keys };
  },
};
