import { UserError } from '../../domain/errors.js';
import { retryPolicy, type RetryPolicy } from '../../domain/jobs/policy.js';
import { scheduleMacros } from '../../domain/schedule/schedule.js';
import type { ProbeTrainSpec } from '../../domain/spec/probe-train.js';
import { deadlineOf, startBudget } from '../../store/budget.js';
import type { RunFolder } from '../../store/run-folder.js';
import { noSuchJob, planSingleJob, type Deadline, type JobPlan } from '../jobs/plan.js';
import type { KindHandler } from '../kinds.js';
import { chooseSchedule, lastStart, wasLaunched } from './choose-schedule.js';

type Run = RunFolder<ProbeTrainSpec>;

export const probeTrainHandler: KindHandler<ProbeTrainSpec, Record<'probe' | 'train', RetryPolicy>> = {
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
};

async function planProbe(run: Run): Promise<JobPlan> {
  await startBudget(run);
  return { ...planSingleJob(run, 'probe', run.spec.probe), deadline: sharedDeadline(run, run.spec.probe.grace) };
}

async function planTraining(run: Run): Promise<JobPlan> {
  const schedule = await chooseSchedule(run);
  const params = Object.fromEntries(scheduleMacros.map((name) => [name, BigInt(schedule[name])]));
  const deadline = sharedDeadline(run, run.spec.train.grace);
  const startBy = wasLaunched(run) ? deadline.startBy : lastStart(run, schedule);
  return { ...planSingleJob(run, 'train', run.spec.train, params), deadline: { ...deadline, startBy } };
}

/** The warning falls inside the reserve, so that a trainer that keeps to its schedule never gets it. */
function sharedDeadline(run: Run, grace: number): Deadline {
  const at = deadlineOf(run) ?? 0;
  const warningMs = Math.min(grace, Math.max(0.25, run.spec.schedule.reserveSeconds / 2)) * 1000;
  if (Date.now() > at - warningMs) {
    throw new UserError(`The budget ran out at ${new Date(at).toISOString()}, and nothing resets it. Start a new run.`);
  }
  return { at, warningMs, startBy: at - warningMs };
}
