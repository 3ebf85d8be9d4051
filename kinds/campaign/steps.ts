import { statSync } from 'node:fs';
import { UserError } from '../../domain/errors.js';
import { formatPythonJson } from '../../domain/json.js';
import { roundOf, type Phase } from '../../domain/lifecycle.js';
import type { Step } from '../../domain/spec/campaign.js';
import { mainJobs } from '../../domain/spec/step-results.js';
import { didYouMean } from '../../domain/text.js';
import type { Value } from '../../domain/values.js';
import { hashText } from '../../store/digests/hash.js';
import { exists } from '../../store/files.js';
import { perRun, RunFolder } from '../../store/run-folder.js';
import { isOvertaken } from '../models/follow.js';
import { readDecisions, type CampaignRun, type Plan } from './decisions.js';
import { courseOf, type StepCourse, type StepFacts } from './rules/course.js';

export function runNameOf(campaign: CampaignRun, step: string): string {
  return `${campaign.name}.${step}`;
}

export function folderOf(campaign: CampaignRun, step: string): string {
  return campaign.path('steps', step);
}

/** A user may also name it as its run is named. */
export function stepNamed(campaign: CampaignRun, typed: string): Step {
  const { steps } = campaign.spec;
  const step = steps.find(({ name }) => name === typed || runNameOf(campaign, name) === typed);
  if (step) return step;
  const names = steps.map(({ name }) => name);
  throw new UserError(`${campaign.name} has no step named ${String(typed)}. ${didYouMean(String(typed), names)}`);
}

const openSteps = perRun(() => new Map<string, { stamp: string; run?: RunFolder }>());

/** The step's run, once it has started. */
export function runOf(campaign: CampaignRun, step: string): RunFolder | undefined {
  const dir = folderOf(campaign, step);
  if (!exists(`${dir}/run.json`)) return undefined;
  const { ino, mtimeMs } = statSync(`${dir}/run.json`);
  const [opened, stamp] = [openSteps(campaign), `${ino}:${mtimeMs}`];
  if (opened.get(step)?.stamp !== stamp) opened.set(step, { stamp, run: RunFolder.open(dir) });
  return opened.get(step)?.run;
}

export function startedStep(campaign: CampaignRun, typed: string): RunFolder {
  const { name } = stepNamed(campaign, typed);
  const run = runOf(campaign, name);
  if (run) return run;
  throw new UserError(`${name} has not started. "longhaul status ${campaign.name}" says why.`);
}

/** Those that have started and can be read. */
export function startedSteps(campaign: CampaignRun): Map<string, RunFolder> {
  return new Map(
    campaign.spec.steps.flatMap(({ name }) => {
      const run = runOrDamage(campaign, name);
      return run instanceof RunFolder ? [[name, run] as const] : [];
    }),
  );
}

/** A damaged record costs its step, and no other. */
function runOrDamage(campaign: CampaignRun, step: string): RunFolder | UserError | undefined {
  try {
    return runOf(campaign, step);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** Tells, in a step's journal, the events that its campaign passed on from those that the user asked of it. */
export function eventId(campaign: CampaignRun, number: number | ''): string {
  return `campaign ${campaign.id} ${number}`;
}

export function wasStoppedBy(campaign: CampaignRun, run: RunFolder): boolean {
  const stop = run.journal.events().findLast(({ type }) => type === 'stop');
  const isStopped = ['stopping', 'stopped'].includes(run.journal.controls().phase);
  return isStopped && stop?.id?.startsWith(eventId(campaign, '')) === true;
}

export function isApproved(campaign: CampaignRun, step: string): boolean {
  return campaign.journal.events().some((event) => event.type === 'approve' && event.step === step);
}

const digestsOf = perRun(({ spec }: CampaignRun) => {
  const digestOf = (step: Step): string =>
    hashText(formatPythonJson([step, spec.inputs] as unknown as Value)).slice(0, 10);
  return new Map(spec.steps.map((step) => [step.name, digestOf(step)]));
});

/** Changes when the step is amended, retried or approved, and whenever one that it needs is given more to do. */
export function basisOf(campaign: CampaignRun, { name, needs }: Step): string {
  const revisions = needs
    .map((need) => runOrDamage(campaign, need))
    .map((run) => run instanceof RunFolder && run.journal.controls().revision);
  const round = roundOf(campaign.journal.events(), name);
  return [digestsOf(campaign).get(name), round, isApproved(campaign, name), ...revisions].join(' ');
}

/** The plan that the step started by, or that it would start by now. */
export function planOf(campaign: CampaignRun, step: Step): Plan | undefined {
  const plan = readDecisions(campaign).plans.get(step.name);
  return plan && (runOrDamage(campaign, step.name) || plan.basis === basisOf(campaign, step)) ? plan : undefined;
}

export function readCourse(campaign: CampaignRun, phase = campaign.journal.controls().phase): StepCourse[] {
  const facts = campaign.spec.steps.map((step) => ({
    ...step,
    run: factsOf(campaign, phase, runOrDamage(campaign, step.name)),
    plan: planOf(campaign, step),
    lacksApproval: step.needsApproval && !isApproved(campaign, step.name),
  }));
  return courseOf(facts, phase);
}

function factsOf(campaign: CampaignRun, ownPhase: Phase, run: RunFolder | UserError | undefined): StepFacts['run'] {
  if (!(run instanceof RunFolder)) return run && { phase: 'failed', reason: run.message, hasResult: false };
  // It is about to be opened again.
  if (ownPhase === 'running' && isOvertaken(run)) return { phase: 'running', hasResult: false };
  const { phase, reason } = run.journal.controls();
  const isSearch = mainJobs[run.spec.kind] === undefined && run.spec.kind !== 'campaign';
  const hasResult = phase === 'completed' || (phase === 'stopped' && isSearch && !wasStoppedBy(campaign, run));
  return { phase, reason, hasResult };
}
