import { isDeepStrictEqual } from 'node:util';
import type { Verdict } from '../domain/jobs/verdict.js';
import type { RunFolder } from '../store/run-folder.js';
import { scoringSuffix } from '../store/scoring.js';
import { latestVerdict } from '../store/units.js';
import type { JobPlan } from './job-plan.js';

/** The job's latest verdict, with its reports read again if the way to read them has been amended since its launch. */
export async function verdictToScore<R extends RunFolder>(
  run: R,
  key: string,
  planJob: (run: R, key: string) => JobPlan,
): Promise<Verdict | undefined> {
  const verdict = latestVerdict(run, key);
  if (verdict?.startedAt === undefined || run.revision === 1) return verdict;
  const attempts = run.attempts(key);
  const then = run.asOf(attempts.at(-1)?.revision());
  if (scoringSuffix(then) === scoringSuffix(run)) return verdict;

  const [{ JobMetrics }, { measure }, { metricFilesOf }] = await Promise.all([
    import('../metrics/job-metrics.js'),
    import('../metrics/measure.js'),
    import('../metrics/named-files.js'),
  ]);
  const [{ metric }, { settings: launched, macros }] = [run.spec, planJob(then, key)];
  const { metricsFrom, metricsPatterns } = planJob(run, key).settings;
  const named = isDeepStrictEqual(metricsFrom, launched.metricsFrom) ? undefined : metricFilesOf(metricsFrom, macros);
  const reader = new JobMetrics({ ...launched, metricsFrom, metricsPatterns }, { metric: metric?.name }, named);
  const { metrics, reading, warnings } = await measure(await reader.read(attempts, true), metric);
  // A file that has been deleted since lives on in the verdict, in brief.
  const isGone = Object.keys(metrics).length === 0 && named === undefined;
  return { ...verdict, metrics: isGone ? verdict.metrics : metrics, reading, warnings };
}
