import { hasEnded } from '../domain/lifecycle.js';
import type { Home } from '../store/home.js';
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

/** The campaign that the run is a step of, if it is one. */
export function wholeOf(home: Home, { name, dir }: RunFolder): RunFolder | undefined {
  const whole = name.includes('.') ? home.findRun(name.slice(0, name.lastIndexOf('.'))) : undefined;
  const parts = whole && handlerOf(whole).parts?.started(whole).values();
  return [...(parts ?? [])].some((part) => part.dir === dir) ? whole : undefined;
}

/** A step that is given more to do opens the campaign that it had failed. Gives those that now need a workflow. */
export async function reopenWholes(home: Home, run: RunFolder): Promise<RunFolder[]> {
  const whole = hasEnded(run.journal.controls().phase) ? undefined : wholeOf(home, run);
  if (whole?.journal.controls().phase !== 'failed') return [];
  await whole.journal.append({ type: 'reopen' });
  return [whole, ...(await reopenWholes(home, whole))];
}
