import type { RunFolder } from '../store/run-folder.js';
import { handlerOf } from './index.js';

export interface NamedJob {
  run: RunFolder;
  key: string;
  /** Its key, after the names of the steps that it is in. */
  label: string;
}

/** The run's jobs at or under `key`, or all that it and its parts have. */
export function jobsWithin(run: RunFolder, key?: string): NamedJob[] {
  const parts = key === undefined ? (handlerOf(run).parts?.started(run) ?? []) : [];
  return [
    ...run.jobKeys(key).map((key) => ({ run, key, label: key })),
    ...[...parts].flatMap(([name, part]) => jobsWithin(part).map((job) => ({ ...job, label: `${name}/${job.label}` }))),
  ];
}
