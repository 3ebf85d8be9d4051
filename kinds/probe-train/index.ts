import { UserError } from '../../domain/errors.js';
import { retryPolicy } from '../../domain/jobs/policy.js';
import { amends, hasEndedEarly } from '../../domain/lifecycle.js';
import { scheduleMacros, type ProbeTrainSpec } from '../../domain/spec/probe-train.js';
import { cannotChange } from '../../store/amendments.js';
import { didNotSucceed, latestVerdict } from '../../store/units.js';
import { noSuchJob, planSingleJob, type Deadline, type JobPlan } from '../job-plan.js';
import { jobTable } from '../job/summary.js';
import type { KindHandler, Retry } from '../kind.js';
import { deadlineOf, readSchedules, receiptFacts, startBudget, type ProbeTrainRun } from './budget.js';
import { chooseSchedule, lastStart, wasLaunched } from './choose-schedule.js';
import { describeProbeTrain, summarizeProbeTrain, type ProbeTrainSummary } from './summary.js';

export const probeTrainHandler: KindHandler<ProbeTrainSpec, ProbeTrainSummary> = {
  workflowType: 'probeThenTrain',
  position: ({ spec }) => ({ probe: retryPolicy(spec.probe), train: retryPolicy(spec.train) }),
  settingsOf(run, key) {
    if (key !== 'probe' && key !== 'train') throw noSuchJob(run);
    return run.spec[key];
  },
  planJob: (run, key) => (key === 'probe' ? planProbe(run) : planTraining(run)),
  preview(run) {
    const { probe, train, budget } = run.spec;
    const unknown = Object.fromEntries(scheduleMacros.map((name) => [name, `\${${name}}`]));
    const isSized = [...train.command, ...Object.values(train.env)].some((word) => word.includes('${max_updates}'));
    return {
      jobs: [planSingleJob(run, 'probe', probe), planSingleJob(run, 'train', train, unknown)],
      warnings: isSized
        ? []
        : ['train does not use ${max_updates}, so it must read its schedule from $LONGHAUL_PARAMS.'],
      facts: { budgetSeconds: budget },
    };
  },
  summarize: summarizeProbeTrain,
  describe: describeProbeTrain,
  export: jobTable,
  receiptFacts,
  amend(before, after, event) {
    if (before.spec.budget !== after.spec.budget)
      throw cannotChange('budget', 'the training is sized to its deadline, and the receipt vouches that it kept it');
    if (amends(event, 'schedule') && readSchedules(before).length > 0)
      throw cannotChange('schedule', 'the training has been sized by it');
    return { effects: ['The deadline stays as it is.'] };
  },
  retry: phasesToRetry,
};

async function planProbe(run: ProbeTrainRun): Promise<JobPlan> {
  await startBudget(run);
  return { ...planSingleJob(run, 'probe', run.spec.probe), deadline: sharedDeadline(run, run.spec.probe.grace) };
}

async function planTraining(run: ProbeTrainRun): Promise<JobPlan> {
  const schedule = await chooseSchedule(run);
  const params = Object.fromEntries(scheduleMacros.map((name) => [name, BigInt(schedule[name])]));
  const deadline = sharedDeadline(run, run.spec.train.grace);
  const startBy = wasLaunched(run) ? deadline.startBy : lastStart(run, schedule);
  return { ...planSingleJob(run, 'train', run.spec.train, params), deadline: { ...deadline, startBy } };
}

/** The warning falls inside the reserve, so that a trainer that keeps to its schedule never gets it. */
function sharedDeadline(run: ProbeTrainRun, grace: number): Deadline {
  const at = deadlineOf(run) ?? 0;
  const warningMs = Math.min(grace, Math.max(0.25, run.spec.schedule.reserveSeconds / 2)) * 1000;
  if (Date.now() > at - warningMs) throw budgetRanOut(at);
  return { at, warningMs, startBy: at - warningMs };
}

function budgetRanOut(at: number): UserError {
  return new UserError(`The budget ran out at ${new Date(at).toISOString()}, and nothing resets it. Start a new run.`);
}

function phasesToRetry(run: ProbeTrainRun): Retry {
  const { train } = run.spec;
  if (!hasEndedEarly(run.journal.controls().phase)) return { units: [], keys: [] };
  const hasTrained = run.attempts('train').some((attempt) => attempt.claim()?.command !== undefined);
  if (hasTrained && train.retries === 0 && !train.resumable) {
    throw new UserError(
      'Training has started once, and starts twice only with train.retries or train.resumable. Start a new run.',
    );
  }
  const deadline = deadlineOf(run) ?? Infinity;
  if (Date.now() > deadline && latestVerdict(run, 'train')?.outcome !== 'succeeded') throw budgetRanOut(deadline);
  const end = run.journal.events().findLast((event) => event.type === 'end');
  const keys = ['probe', 'train'].filter((key) => didNotSucceed(run, key) || (key === 'probe' && end?.job === key));
  return { units: ['probe', 'train'], keys };
}
