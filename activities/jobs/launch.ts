import pMap from 'p-map';
import { UserError } from '../../domain/errors.js';
import { attemptId, unitOf, type AttemptRef } from '../../domain/jobs/keys.js';
import { deservesAnotherAttempt, retryPolicy, type Ending } from '../../domain/jobs/policy.js';
import type { Judgement } from '../../domain/jobs/verdict.js';
import type { Controls } from '../../domain/lifecycle.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import type { AttemptFiles } from '../../store/attempt.js';
import { MismatchError, verifyPins } from '../../store/digests/pins.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { endingsOf, readStopOrder } from '../../store/units.js';
import { handlerOf } from '../kinds.js';
import { prepare } from './prepare.js';
import { pythonOn } from '../programs.js';
import { settle } from './settle.js';
import type { Watcher } from './watcher.js';

export interface Launched {
  /** Of the attempts that have ended already. */
  endings: Ending[];
  /** Of the same jobs' next attempts, so that catching up with a job does not take a step for each. */
  later?: Ending[];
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
  const settingsOf = ({ key }: AttemptRef): JobSettings => handlerOf(run).settingsOf(run, key);
  for (const files of asked) checkIsDue(run, files, settingsOf(files));
  const turnAway = (files: AttemptFiles, judgement: Judgement): Promise<unknown> =>
    settle(run, files, settingsOf(files), judgement);
  const unlaunched = (): AttemptFiles[] => asked.filter((files) => !jobs.task(files.id) && !files.verdict());
  jobs.refresh();

  const isWanted = unlaunched().some((files) => !isCalledOff(run, files));
  const mismatch = isWanted ? await findMismatch(home, run) : undefined;
  // Checking the pins can take minutes, in which the run may be cancelled.
  await pMap(
    unlaunched().filter((files) => isCalledOff(run, files)),
    (files) => turnAway(files, { outcome: 'cancelled', reason: 'cancelled before it started' }),
    { concurrency: 16 },
  );
  if (run.journal.controls().phase !== 'paused') {
    const interpreter = pythonOn(home.environmentOf(run).PATH);
    const prepareOrRefuse = async (files: AttemptFiles): Promise<[AttemptFiles, JobSettings][]> => {
      try {
        if (mismatch) throw mismatch;
        return [[files, await prepare(run, files, interpreter)]];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        await turnAway(files, { outcome: 'refused', reason: error.message });
        return [];
      }
    };
    const prepared = await pMap(unlaunched(), prepareOrRefuse, { concurrency: 16 });
    for (const { attempts, settings } of groupBySettings(prepared.flat())) await jobs.add(attempts, settings);
    // A queue that is full or down is left to the watcher, so that it holds up no other's launches.
    await Promise.all(
      jobs.queues.filter((queue) => !queue.submitter.obstacle).map((queue) => queue.submitter.submitWaiting()),
    );
    await outbox.linger(asked.flatMap(({ id }) => jobs.task(id) ?? []));
  }

  const endings = endingsOf(run, asked);
  const next = endings.flatMap(({ key, attempt }) => run.attempts(key).slice(attempt));
  const later = endingsOf(run, next.slice(0, mostLaterEndings));
  return { endings, later, held: unlaunched().map(attemptId), controls: run.journal.controls() };
}

/** The number has come through Temporal, and must not be able to run finished work again. */
function checkIsDue(run: RunFolder, files: AttemptFiles, settings: JobSettings): void {
  if (files.attempt === 1 || files.verdict() !== undefined) return;
  const earlier = endingsOf(run, run.attempts(files.key).slice(0, files.attempt - 1));
  if (earlier.length < files.attempt - 1 || !deservesAnotherAttempt(earlier, retryPolicy(settings)))
    throw new UserError(`${files.key} is not due an attempt ${files.attempt}.`);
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
    if (handlerOf(run).pausesOnMismatch) await run.journal.append({ type: 'pause', reason: error.message });
    return error;
  }
  return undefined;
}

function groupBySettings(
  prepared: [AttemptFiles, JobSettings][],
): Iterable<{ attempts: AttemptFiles[]; settings: JobSettings }> {
  const groups = new Map<string, { attempts: AttemptFiles[]; settings: JobSettings }>();
  for (const [files, settings] of prepared) {
    const signature = JSON.stringify(settings);
    const group = groups.get(signature) ?? { attempts: [], settings };
    group.attempts.push(files);
    groups.set(signature, group);
  }
  return groups.values();
}
