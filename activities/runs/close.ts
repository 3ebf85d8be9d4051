import { UserError } from '../../domain/errors.js';
import { checkKey } from '../../domain/jobs/keys.js';
import { hasEnded, type Conclusion, type Controls } from '../../domain/lifecycle.js';
import { handlerOf } from '../../kinds/index.js';
import { DamagedRecord } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { explainFailure } from '../../store/units.js';
import type { OpenRun } from './open-runs.js';

/**
 * Waits until the backends hold nothing of the run's, and records its end. If anything was asked of the run since
 * `revision`, the conclusion may no longer hold, so the run is left open for its workflow to look again.
 */
export async function closeRun(
  { run, watcher, launches }: OpenRun,
  conclusion: Conclusion,
  revision: number,
  signal: AbortSignal,
): Promise<Controls> {
  await watcher.drain(revision, signal);
  // A launch that the workflow has given up on may still add jobs. A cancel must not wait for it to kill the others.
  await launches(() => undefined);
  await watcher.drain(revision, signal);
  const controls = run.journal.controls();
  if (hasEnded(controls.phase) || controls.revision !== revision) return controls;

  const { state, job, reason = job && `${job}: ${explainFailure(run, job)}` } = checkConclusion(conclusion);
  const explained = { state, job, reason };
  const end = await despiteDamage(run, () => handlerOf(run).close?.(run, explained));
  await run.journal.appendAfter(revision, { type: 'end', ...(end ?? explained) });
  return run.journal.controls();
}

/** A damaged record holds a run up until it is mended, but never its cancel. */
export async function despiteDamage<T>(run: RunFolder, work: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof DamagedRecord && run.journal.controls().phase === 'cancelling') return undefined;
    throw error;
  }
}

/** It has come through Temporal, and must not be able to put any other event in the journal. */
function checkConclusion({ state, job, reason }: Conclusion): Conclusion {
  if (!hasEnded(state) || !['string', 'undefined'].includes(typeof reason))
    throw new UserError('That is not how a run can end.');
  return { state, reason, job: job === undefined ? undefined : checkKey(job) };
}
