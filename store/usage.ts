import { statSync } from 'node:fs';
import { gpusOf } from '../domain/jobs/gpus.js';
import { keyStep, unitOf } from '../domain/jobs/keys.js';
import type { Verdict } from '../domain/jobs/verdict.js';
import { settingsInFormat1 } from '../domain/spec/format-1.js';
import type { JobSettings } from '../domain/spec/job-settings.js';
import { totalUsage, withAttempt, type AttemptUsage, type UnitUsage, type Usage } from '../domain/usage.js';
import type { AttemptFiles } from './attempt.js';
import { listFolder } from './files.js';
import { liveJobs, type LiveJob } from './live-jobs.js';
import { perRun, type RunFolder } from './run-folder.js';
import { appendUsage, UsageLog } from './usage-log.js';

/** A job that vanished may be found gone only days later. It is taken to have lived this long after its last output. */
const longestSilenceMs = 600_000;

function entryOf(files: AttemptFiles, gpus: number, { outcome, startedAt, endedAt, exitCode }: Verdict): AttemptUsage {
  const lastOutput = (): number =>
    Math.max(
      startedAt ?? 0,
      ...[files.log, files.metrics].map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0),
    );
  const end = exitCode === undefined ? Math.min(endedAt, lastOutput() + longestSilenceMs) : endedAt;
  const ms = Math.max(0, Math.round(end - (startedAt ?? end)));
  return {
    id: files.id,
    startedAt: startedAt ?? 0,
    ms,
    gpus,
    gotFar: ms > 0 && (outcome === 'succeeded' || outcome === 'cancelled'),
  };
}

function gpusOfAttempt(run: RunFolder, files: AttemptFiles): number {
  return gpusOf(files.note('launch') ?? settingsInFormat1(run.asOf(1).spec, files.key));
}

const stateOf = perRun((run) => ({ log: new UsageLog(run), isWhole: false }));

/** Brings the log up to date. A unit that it lacks is worked out from the records of its attempts. */
function logOf(run: RunFolder): UsageLog {
  const state = stateOf(run);
  state.log.catchUp();
  if (state.isWhole) return state.log;
  const missing = listFolder(run.path('jobs')).filter((unit) => !state.log.units.has(unit) && keyStep.test(unit));
  const entries = missing.flatMap((unit) => run.jobKeys(unit)).flatMap((key) => endedAttempts(run, key));
  appendUsage(run, entries);
  for (const entry of entries) state.log.take(entry);
  state.isWhole = true;
  return state.log;
}

/** Comes before the verdict is recorded, so that no crash can leave an attempt out. */
export function noteUsage(run: RunFolder, files: AttemptFiles, settings: JobSettings, verdict: Verdict): void {
  // Once a unit has a line, no one looks for its earlier attempts.
  if (files.attempt > 1 || files.key !== unitOf(files.key)) logOf(run);
  appendUsage(run, [entryOf(files, gpusOf(settings), verdict)]);
}

/** What each trial, model, pair or phase has used over all of its attempts, those that are running too. */
export function usageByUnit(run: RunFolder, jobs: readonly LiveJob[] = liveJobs(run)): Map<string, UnitUsage> {
  const log = logOf(run);
  const units = new Map(log.units);
  for (const { job, attempt, state, startedAt } of jobs) {
    const files = run.attempt({ key: job, attempt });
    if (startedAt === undefined || log.attempts.has(files.id)) continue;
    const end = (state === 'ended' && files.exitRecord()?.endedAt) || Date.now();
    const soFar = {
      id: files.id,
      startedAt,
      ms: Math.max(0, end - startedAt),
      gpus: gpusOfAttempt(run, files),
      gotFar: false,
    };
    units.set(unitOf(job), withAttempt(units.get(unitOf(job)), soFar));
  }
  return units;
}

export function usageOfRun(run: RunFolder, jobs?: readonly LiveJob[]): Usage {
  return totalUsage(usageByUnit(run, jobs).values());
}

/** From the attempts' own records. */
export function usageOfJob(run: RunFolder, key: string): Usage {
  return totalUsage(endedAttempts(run, key).map((attempt) => withAttempt(undefined, attempt)));
}

function endedAttempts(run: RunFolder, key: string): AttemptUsage[] {
  return run.attempts(key).flatMap((files) => {
    const verdict = files.verdict();
    return verdict ? entryOf(files, gpusOfAttempt(run, files), verdict) : [];
  });
}
