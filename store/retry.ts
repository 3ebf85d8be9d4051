import { UserError } from '../domain/errors.js';
import { keyFromUser, unitOf } from '../domain/jobs/keys.js';
import { hasEnded, type RunEvent } from '../domain/lifecycle.js';
import type { SweepSpec } from '../domain/spec/sweep.js';
import { stageKey } from '../domain/sweep/stage-keys.js';
import type { Trial } from '../domain/sweep/trial.js';
import { leagueUnit } from '../domain/zoo/field.js';
import { readEvaluation } from './models/evaluations.js';
import { readRoster } from './models/roster.js';
import type { RunFolder } from './run-folder.js';
import { readTrials } from './trials.js';
import { latestVerdict } from './units.js';
import { readField } from './zoo/league.js';

/** What `retry` runs again: every failed job, or those of one trial that did not complete. */
export function planRetry(run: RunFolder, typed?: string): RunEvent {
  const only = typed !== undefined && run.spec.kind === 'sweep' ? keyFromUser(typed) : typed;
  const { units, keys, goesOn } = retryOf(run, only);
  if (units.length === 0 && !goesOn) throw new UserError(`${only ?? run.name} has nothing failed to run again.`);
  return { type: 'retry', units, attempts: keys.flatMap((key) => run.attempts(key).at(-1)?.id ?? []) };
}

interface Retry {
  units: string[];
  keys: string[];
  /** The run was ended early, and has more to do even if nothing has failed. */
  goesOn?: boolean;
}

function retryOf(run: RunFolder, only: string | undefined): Retry {
  const { phase } = run.journal.controls();
  const goesOn = only === undefined && hasEnded(phase) && phase !== 'completed';
  if (only !== undefined && run.spec.kind !== 'sweep' && run.spec.kind !== 'eval')
    throw new UserError(`${run.name} has no trials or evaluations to choose from. Give "retry" the run's name alone.`);
  switch (run.spec.kind) {
    case 'sweep':
      return trialsToRetry(run.as('sweep'), only);
    case 'job':
      return jobsToRetry(run);
    case 'probe-train':
      return phasesToRetry(run);
    case 'zoo':
      // Failed pairs are not run again as they were. The models that were set aside are paired anew.
      return { units: readField(run.as('zoo')).setAside.length > 0 ? [leagueUnit] : [], keys: [], goesOn };
    case 'eval': {
      const keys = readRoster(run.as('eval'))
        .present.filter(({ key, name }) => only === undefined || only === key || only === name)
        .flatMap(({ key }) => ([undefined, 'completed'].includes(readEvaluation(run, key)?.state) ? [] : [key]));
      return { units: keys, keys, goesOn };
    }
  }
}

function trialsToRetry(run: RunFolder<SweepSpec>, only: string | undefined): Retry {
  const isWanted = ({ key, result }: Trial): boolean =>
    only === undefined
      ? result?.state === 'failed'
      : key === unitOf(only) && result !== undefined && result.state !== 'completed';
  const trials = readTrials(run).filter(isWanted);
  return { units: trials.map(({ key }) => key), keys: trials.flatMap((trial) => jobsOfTrial(run, trial)) };
}

/** The jobs that failed in the last stage that ran, or all of them if it was what they left that fell short. */
function jobsOfTrial(run: RunFolder<SweepSpec>, { key, result }: Trial): string[] {
  const keys =
    run.spec.stages.map((stage) => run.jobKeys(stageKey(key, stage))).findLast((keys) => keys.length > 0) ?? [];
  const failed = keys.filter((key) => didNotSucceed(run, key));
  return failed.length > 0 || result?.state !== 'failed' ? failed : keys;
}

function jobsToRetry(run: RunFolder): Retry {
  const { phase } = run.journal.controls();
  const keys = run.jobKeys().filter((key) => didNotSucceed(run, key));
  // A run may fail before its job has any attempt, as on a changed digest.
  const units = keys.length === 0 && hasEnded(phase) && phase !== 'completed' ? ['job'] : keys.map(unitOf);
  return { units: [...new Set(units)], keys };
}

function phasesToRetry(run: RunFolder): Retry {
  const { train } = run.as('probe-train').spec;
  const { phase } = run.journal.controls();
  if (!hasEnded(phase) || phase === 'completed') return { units: [], keys: [] };
  const hasTrained = run.attempts('train').some((attempt) => attempt.claim()?.command !== undefined);
  if (hasTrained && train.retries === 0 && !train.resumable) {
    throw new UserError(
      'Training has started once, and starts twice only with train.retries or train.resumable. Start a new run.',
    );
  }
  const end = run.journal.events().findLast((event) => event.type === 'end');
  const keys = ['probe', 'train'].filter((key) => didNotSucceed(run, key) || (key === 'probe' && end?.job === key));
  return { units: ['probe', 'train'], keys };
}

function didNotSucceed(run: RunFolder, key: string): boolean {
  return ![undefined, 'succeeded'].includes(latestVerdict(run, key)?.outcome);
}
