import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { withScriptsWord, type Judgement, type Verdict } from '../../domain/jobs/verdict.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import { JobMetrics } from '../../metrics/job-metrics.js';
import { measure } from '../../metrics/measure.js';
import type { Reported } from '../../metrics/reader.js';
import type { AttemptFiles } from '../../store/attempt.js';
import { markCodeUsed } from '../../store/code/versions.js';
import { explainFault } from '../../store/faults.js';
import { errorCode } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { readStopOrder } from '../../store/units.js';
import { noteUsage } from '../../store/usage.js';
import { checkOutputs, stampOutputs } from './outputs.js';
import { measureProgress } from './progress.js';

/** Gathers what an ended attempt left behind, and records its verdict. */
export async function settle(
  run: RunFolder,
  files: AttemptFiles,
  settings: JobSettings,
  judgement: Judgement,
): Promise<Verdict> {
  const [claim, record] = [files.claim(), files.exitRecord()];
  const started = claim?.command !== undefined;
  const attempts = Array.from({ length: files.attempt }, (_, index) =>
    run.attempt({ key: files.key, attempt: index + 1 }),
  );
  const verdict: Verdict = {
    ...judgement,
    reason: (judgement.outcome === 'cancelled' && readStopOrder(run, files.key)?.reason) || judgement.reason,
    argv: files.note('argv'),
    exitCode: started ? record?.code : undefined,
    host: claim?.wrapper?.host,
    schedulerId: claim?.schedulerId,
    queued: claim?.queued || undefined,
    startedAt: claim?.startedAt,
    endedAt: record?.endedAt ?? Date.now(),
    metrics: {},
  };
  try {
    const { metric } = run.spec;
    const reported = await new JobMetrics(settings, { metric: metric?.name }).read(attempts, true);
    Object.assign(verdict, withScriptsWord(verdict, lastWords(reported, files)), await measure(reported, metric));
    if (verdict.outcome === 'succeeded') Object.assign(verdict, await checkOutputs(files, settings, attempts));
    else if ((settings.resumable || verdict.requeued) && started)
      Object.assign(verdict, await measureProgress(attempts, settings, verdict.metrics));
    const goesOn = verdict.requeued || (settings.resumable && verdict.outcome !== 'failed');
    if (started && verdict.outcome !== 'succeeded' && !goesOn && settings.outputs.length > 0)
      verdict.leftovers = await stampOutputs(files, settings);
  } catch (error) {
    // The job made its own results unreadable, and waiting will not mend that.
    if (errorCode(error) !== 'EACCES') throw error;
    if (verdict.outcome === 'succeeded') Object.assign(verdict, { outcome: 'failed', reason: explainFault(error) });
  }
  // A result also rests on the attempts that the last one went on from.
  const wentInto = (attempt: AttemptFiles): boolean =>
    attempt.attempt === files.attempt || attempt.verdict()?.progress !== undefined;
  for (const attempt of verdict.outcome === 'succeeded' ? attempts.filter(wentInto) : [])
    await markCodeUsed(run, attempt);
  noteUsage(run, files, settings, verdict);
  const recorded = await files.recordVerdict(verdict);
  // The hook's checkpoints were only for the next attempt.
  if (recorded.outcome === 'succeeded' && settings.resumable)
    await rm(join(files.out, '.resume'), { recursive: true, force: true }).catch(() => undefined);
  return recorded;
}

function lastWords({ notes }: Reported, files: AttemptFiles): { exitCode?: number; isPreempting: boolean } {
  const own = notes.filter(({ attempt }) => attempt === files.attempt);
  const finish = own.findLast(({ exitCode }) => exitCode !== undefined);
  return { exitCode: finish?.exitCode, isPreempting: own.some(({ isPreempting }) => isPreempting) };
}
