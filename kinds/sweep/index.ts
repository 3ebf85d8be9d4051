import { trialNumber } from '../../domain/jobs/keys.js';
import type { Conclusion } from '../../domain/lifecycle.js';
import type { SweepSpec } from '../../domain/spec/sweep.js';
import { writeReceipt } from '../../store/receipt.js';
import type { EndRecord, KindHandler } from '../kind.js';
import { bestTrials, dispensableTrials } from './best.js';
import { describeSweep } from './describe.js';
import { planTrialJob, stageOf, type SweepRun } from './plan-trial.js';
import { position, sharing } from './position.js';
import { sweepRequests, trialsToRetry } from './requests.js';
import { planAfter } from './rules/plan.js';
import { reasonToHalt, tallyOf } from './rules/tally.js';
import { searchTrials } from './rules/trial.js';
import { scoreTrial } from './score.js';
import { summarizeSweep, type SweepSummary } from './summary.js';
import { readTrials } from './trials.js';

// What reads metrics or draws points is loaded when it is needed, so that `status` does not wait for it.
export const sweepHandler: KindHandler<SweepSpec, SweepSummary> = {
  workflowType: 'sweep',
  position,
  settingsOf: (run, key) => stageOf(run, key).job,
  planJob: planTrialJob,
  pausesOnMismatch: true,
  sharing,
  watch: async (run, live) => (await import('./ambiguity.js')).stopIfAmbiguous(run, live),
  preview: async (run, most) => (await import('./preview.js')).previewSweep(run, most),
  takeIn: async (run, home) =>
    run.spec.learnFrom ? (await import('./sources/take-in.js')).takeInSources(run, home) : [],
  close,
  summarize: summarizeSweep,
  describe: describeSweep,
  export: async (run) => (await import('./export.js')).trialTable(run),
  best: bestTrials,
  hasResult: (run, key) => readTrials(run)[trialNumber(key) - 1]?.result !== undefined,
  amend: async (before, after, event) => (await import('./amend.js')).amendSweep(before, after, event),
  dispensable: dispensableTrials,
  retry: trialsToRetry,
  retriesOne: true,
  requests: sweepRequests,
};

async function close(run: SweepRun, conclusion: Conclusion): Promise<EndRecord> {
  for (const trial of readTrials(run).filter(({ result }) => result === undefined)) await scoreTrial(run, trial);
  const trials = readTrials(run);
  if (run.spec.jobs.some(({ pin, outputs }) => pin.length + outputs.length > 0)) writeReceipt(run);
  if (conclusion.state === 'failed') {
    const failed = trials.filter(({ result }) => result?.state === 'failed');
    // In a sweep that has worked, an early failure may have had another cause.
    const hasWorked = trials.some(({ result }) => result?.state === 'completed');
    const culprit = failed.find(({ result }) => result?.isAmbiguous) ?? failed.at(hasWorked ? -1 : 0);
    const example = culprit ? ` ${culprit.key}: ${culprit.result?.reason}` : '';
    return { ...conclusion, reason: `${conclusion.reason}${example}`, job: culprit?.result?.job };
  }
  const { rules } = planAfter(run.spec, run.journal.events());
  const endedEarly = conclusion.state !== 'completed' || reasonToHalt(tallyOf(trials, rules), rules) !== undefined;
  return { ...conclusion, trials: endedEarly ? searchTrials(trials).length : undefined };
}
