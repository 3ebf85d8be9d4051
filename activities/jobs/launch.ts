import pMap from 'p-map';
import { groupBy } from '../../domain/collections.js';
import { UserError } from '../../domain/errors.js';
import { attemptId, unitOf, type AttemptRef } from '../../domain/jobs/keys.js';
import type { Ending } from '../../domain/jobs/policy.js';
import type { Judgement } from '../../domain/jobs/verdict.js';
import { formatJson } from '../../domain/json.js';
import type { Controls } from '../../domain/lifecycle.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import { plannerOf } from '../../kinds/notices.js';
import type { AttemptFiles } from '../../store/attempt.js';
import { MismatchError, verifyPins } from '../../store/digests/pins.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { endingsOf, readStopOrder } from '../../store/units.js';
import { pythonOn } from '../programs.js';
import { beginLaunch, prepare } from './prepare.js';
import { settle } from './settle.js';
import type { Terms } from './task.js';
import type { Watcher } from './watcher.js';

export interface Launched {
  /** Of the attempts that have ended already. */
  endings: Ending[];
  /** Of the same jobs' next attempts, so that catching up with a job does not take an activity for each. */
  later: Ending[];
  /** The ids of those that were not launched because the run is paused. */
  held: string[];
  controls: Controls;
}

const mostLaterEndings = 5000;

/** Makes sure that each attempt has been launched, once. Asking again, at any time, is harmless. */
export async function launch(
  home: Home,
  run: RunFolder,
  { jobs, outbox }: Watcher,
  refs: readonly AttemptRef[],
): Promise<Launched> {
  const asked = refs.map((ref) => run.attempt(ref));
  const settingsOf = ({ key }: AttemptRef): JobSettings => plannerOf(run).settingsOf(run, key);
  // This refuses a key that is none of the run's.
  asked.forEach(settingsOf);
  for (const files of asked) if (!files.verdict()) checkIsDue(run, files);
  const settleUnstarted = (files: AttemptFiles, judgement: Judgement): Promise<unknown> =>
    settle(run, files, settingsOf(files), judgement);
  const unlaunched = (): AttemptFiles[] => asked.filter((files) => !jobs.task(files.id) && !files.verdict());
  await jobs.recoverOnce();
  jobs.refresh();

  const isWanted = unlaunched().some((files) => !isCalledOff(run, files));
  const mismatch = isWanted ? await findMismatch(home, run) : undefined;
  // Checking the pins can take minutes, in which the run may be cancelled.
  await pMap(
    unlaunched().filter((files) => isCalledOff(run, files)),
    (files) => settleUnstarted(files, { outcome: 'cancelled', reason: 'cancelled before it started' }),
    { concurrency: 16 },
  );
  if (run.journal.controls().phase !== 'paused') {
    const launch = await beginLaunch(run, pythonOn(home.environmentOf(run).PATH));
    const prepareOrRefuse = async (files: AttemptFiles): Promise<[AttemptFiles, Terms][]> => {
      try {
        if (mismatch) throw mismatch;
        return [[files, await prepare(run.asOf(), files, launch)]];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        await settleUnstarted(files, { outcome: 'refused', reason: error.message });
        return [];
      }
    };
    const prepared = await pMap(unlaunched(), prepareOrRefuse, { concurrency: 16 });
    for (const alike of groupBy(prepared.flat(), ([, terms]) => formatJson(terms)))
      await jobs.add(
        alike.map(([files]) => files),
        (alike[0] as [unknown, Terms])[1],
      );
    // A queue that is full or down is left to the watcher, so that it holds up no other's launches.
    await Promise.all(
      jobs.queues.filter((queue) => !queue.submitter.obstacle).map((queue) => queue.submitter.submitWaiting()),
    );
    await outbox.linger(asked.flatMap(({ id }) => jobs.task(id) ?? []));
  }

  const endings = endingsOf(run, asked);
  const next = endings.flatMap(({ key, attempt }) => run.attempts(key).slice(attempt));
  const later = endingsOf(run, next.slice(0, mostLaterEndings));
  const lastAttempts = new Map(next.map(({ key, attempt }) => [key, attempt]));
  for (const ending of [...endings, ...later])
    if (ending.attempt < (lastAttempts.get(ending.key) ?? 0)) ending.isFollowed = true;
  return { endings, later, held: unlaunched().map(attemptId), controls: run.journal.controls() };
}

/** The workflow decides on retries. But the number has come through Temporal, and must not run live or finished work again. */
function checkIsDue(run: RunFolder, { key, attempt }: AttemptFiles): void {
  const [before] = attempt === 1 ? [] : endingsOf(run, [run.attempt({ key, attempt: attempt - 1 })]);
  if (attempt > 1 && (before === undefined || (before.outcome === 'succeeded' && !before.reopened)))
    throw new UserError(`${key} is not due an attempt ${attempt}.`);
}

/** A run that is stopping sees through what it has begun, and begins nothing else. */
function isCalledOff(run: RunFolder, { key }: AttemptFiles): boolean {
  const { phase } = run.journal.controls();
  if (readStopOrder(run, key) !== undefined) return true;
  return phase === 'stopping' ? run.jobKeys(unitOf(key)).length === 0 : phase !== 'running' && phase !== 'paused';
}

async function findMismatch(home: Home, run: RunFolder): Promise<MismatchError | undefined> {
  if (run.journal.controls().phase === 'paused') return undefined;
  try {
    await verifyPins(home, run, { rehash: run.record.rehash });
  } catch (error) {
    if (!(error instanceof MismatchError)) throw error;
    if (plannerOf(run).pausesOnMismatch) await run.journal.append({ type: 'pause', reason: error.message });
    return error;
  }
  return undefined;
}
