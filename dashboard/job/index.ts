import type { JobSpec } from '../../domain/spec/job.js';
import type { JobRow, JobsSummary } from '../../kinds/job/summary.js';
import type { CommonSummary } from '../../kinds/kind.js';
import { lastMetric, type Glance, type KindPages } from '../kind.js';
import { jobFacts } from '../parts/job-facts.js';
import { jobPanels } from '../parts/job.js';
import { logPanel } from '../parts/log.js';
import { reproducePanel } from '../parts/reproduce.js';
import { isFailure } from '../parts/table.js';

export const jobPages: KindPages<JobSpec, JobsSummary> = {
  glance: glanceAtJobs,
  panels: async (run, _, site) => [
    await jobFacts(run, 'job', site),
    logPanel(run, 'job', site),
    await reproducePanel(run, ['job'], site),
    jobPanels(run, 'job', site),
  ],
  showsJobs: 'whole',
};

export function glanceAtJobs({ jobs, steps }: CommonSummary & JobsSummary): Glance {
  const describe = ({ job, outcome }: JobRow): string =>
    `${job} ${outcome ?? jobs.find((live) => live.job === job)?.state ?? 'waiting'}`;
  return {
    progress: steps.map(describe).join(', ') || 'nothing launched',
    best: lastMetric(steps.at(-1)?.metrics),
    failures: steps.filter(({ outcome = '' }) => isFailure(outcome)).length,
  };
}
