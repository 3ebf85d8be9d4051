import { UserError } from '../domain/errors.js';
import type { Environment } from '../domain/jobs/environment.js';
import { expandCommand, showWord, type MacroValues } from '../domain/jobs/macros.js';
import { pythonStr } from '../domain/python.js';
import type { JobSettings } from '../domain/spec/job-settings.js';
import type { Params } from '../domain/values.js';
import { workDirOf } from '../store/code/frozen.js';
import type { RunFolder } from '../store/run-folder.js';

/** A deadline that several jobs share. Times are Unix milliseconds, and the wrapper adds its time in a queue to both. */
export interface Deadline {
  at: number;
  /** How long before it the command gets TERM. */
  warningMs: number;
  /** The command is not started after this. */
  startBy?: number;
}

/** Everything that a run's kind decides about one job. It is built from the run's folder alone. */
export interface JobPlan {
  key: string;
  settings: JobSettings;
  macros: MacroValues;
  /** Where `macros.params` is written as JSON. */
  paramsFile: string;
  /** Folders to make before the job starts, beside its own. */
  folders?: string[];
  /** Further files to write before the job starts, by path. */
  files?: Record<string, string>;
  /** Variables that the job gets unless its `env` has them. */
  variables?: Environment;
  /** Variables that the job gets unless its `env` or the user's shell has them. */
  defaults?: Environment;
  deadline?: Deadline;
}

/** The command as text. With `variables`, it is what would run in that environment. */
export function showCommand(
  { settings, macros }: JobPlan,
  interpreter: string,
  variables?: Partial<Environment>,
): string[] {
  return expandCommand(settings.command, macros).map((word) => showWord(word, interpreter, variables));
}

/** The plan of a job that stands alone in its folder, with a macro for each of its `params`. */
export function planSingleJob(run: RunFolder, key: string, settings: JobSettings, params: Params = {}): JobPlan {
  const named = Object.fromEntries(Object.entries(params).map(([name, value]) => [name, pythonStr(value)]));
  return {
    key,
    settings,
    macros: { params, named: { ...named, out: run.jobPath(key, 'out'), spec_dir: workDirOf(run, key) } },
    paramsFile: run.jobPath(key, 'params.json'),
  };
}

export function noSuchJob(run: RunFolder): UserError {
  return new UserError(`${run.name} has no job with that key.`);
}
