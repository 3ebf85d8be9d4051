import { hasStartedOver, type Courses } from '../../domain/jobs/progress.js';
import type { Verdict } from '../../domain/jobs/verdict.js';
import { formatJson } from '../../domain/json.js';
import type { Stats } from '../../domain/metrics/stats.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import { JobMetrics } from '../../metrics/job-metrics.js';
import type { AttemptFiles } from '../../store/attempt.js';
import { hashText } from '../../store/digests/hash.js';
import { stampFiles } from './outputs.js';

const fingerprint = (files: unknown[], metrics: Stats): string => hashText(formatJson([files, metrics])).slice(0, 16);
const noProgress = fingerprint([], {});
const mostCourses = 10;

/** Whether the last of a resumable job's attempts got any further than the others. */
export async function measureProgress(
  attempts: readonly AttemptFiles[],
  settings: JobSettings,
  metrics: Stats,
): Promise<Pick<Verdict, 'progress' | 'courses' | 'stalled' | 'startedOver'>> {
  const files = attempts.at(-1) as AttemptFiles;
  const earlier = attempts.flatMap((attempt) => attempt.verdict() ?? []);
  // W&B's client makes a new folder each time it starts, however little the script then does.
  const stamps = (await stampFiles(files.out, '.')).filter(([path]) => !/^wandb\/|^\.resume\/ended-/.test(path));
  const [progress, courses] = [fingerprint(stamps, metrics), await coursesOf(files, settings)];
  const startedOver =
    hasStartedOver(
      courses,
      earlier.map(({ courses = {} }) => courses),
    ) || undefined;
  const before = earlier.findLast(({ progress }) => progress)?.progress ?? noProgress;
  return { progress, courses, startedOver, stalled: progress === before || startedOver };
}

/** An attempt with several trainings, such as folds, says nothing by starting one of them from the top. */
async function coursesOf(files: AttemptFiles, settings: JobSettings): Promise<Courses> {
  // A named file may hold the reports of earlier attempts too.
  const { series } = await new JobMetrics({ ...settings, metricsFrom: [] }).read([files], true);
  const scores = series.filter(({ name }) => /loss|acc|err|reward|score/i.test(name));
  const courses = (scores.length > 0 ? scores : series).slice(0, mostCourses).flatMap(({ name, runs }) => {
    const [segment, another] = runs.flatMap(({ segments }) => segments);
    if (!segment?.first || !segment.last || another || segment.isCyclic || segment.isEcho) return [];
    const { from, first, last, count } = segment;
    return Number.isFinite(first.value + last.value)
      ? [[name, { from, first: first.value, last: last.value, count }] as const]
      : [];
  });
  return Object.fromEntries(courses);
}
