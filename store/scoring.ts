import { formatJson } from '../domain/json.js';
import type { Spec } from '../domain/spec/index.js';
import { hashText } from './digests/hash.js';
import { perRun, type RunFolder } from './run-folder.js';
import { roundPath } from './units.js';

/** The same for two specs that would make the same results of the same reports. */
export function scoringOf(spec: Spec): string {
  const { name, goal, summary } = spec.metric ?? {};
  const objectives = 'search' in spec ? [spec.metrics, spec.constraints] : [];
  const sources = spec.jobs.map(({ metricsFrom, metricsPatterns }) => [metricsFrom, metricsPatterns]);
  // The order of a map's keys is no matter.
  const inOrder = objectives.map((list) =>
    list?.map((item) => (typeof item === 'string' ? item : [item.name, item.goal, item.summary])),
  );
  return hashText(formatJson([name, goal, summary, inOrder, sources])).slice(0, 10);
}

/** Sets apart the files of results that were scored otherwise than at the run's start. */
export const scoringSuffix = perRun((run) =>
  run.revision === 1 || scoringOf(run.spec) === scoringOf(run.asOf(1).spec) ? '' : `.${scoringOf(run.spec)}`,
);

export function resultPath(run: RunFolder, unit: string, round?: number): string {
  return roundPath(run, unit, `result${scoringSuffix(run)}`, round);
}
