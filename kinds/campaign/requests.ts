import { UserError } from '../../domain/errors.js';
import { hasEnded, type RunEvent } from '../../domain/lifecycle.js';
import type { HandlerOf, Retry } from '../kind.js';
import type { CampaignRun } from './decisions.js';
import { isApproved, readCourse, runOf, startedSteps, stepNamed } from './steps.js';

/** An approval may come before the step's turn. */
export function approve(campaign: CampaignRun, typed: string): RunEvent | Promise<undefined> {
  const { name, needsApproval } = stepNamed(campaign, typed);
  if (needsApproval) return isApproved(campaign, name) ? Promise.resolve(undefined) : { type: 'approve', step: name };
  const gated = campaign.spec.steps.filter((step) => step.needsApproval).map((step) => step.name);
  const advice = gated.length > 0 ? `Those that do: ${gated.join(', ')}.` : 'No step has "approve: true".';
  throw new UserError(`${name} needs no approval. ${advice}`);
}

export async function cancelStep(campaign: CampaignRun, typed: string): Promise<undefined> {
  const { name } = stepNamed(campaign, typed);
  const run = runOf(campaign, name);
  if (run === undefined)
    throw new UserError(
      `${name} has not started. To leave it out, amend the campaign with --set steps.${name}.if=false`,
    );
  await run.journal.append({ type: 'cancel' });
  const { phase } = run.journal.controls();
  if (hasEnded(phase) && phase !== 'cancelled') throw new UserError(`${name} has ${phase} already.`);
}

/** Every step that has fallen short, or one step and whatever in it has failed. */
export function stepsToRetry(
  campaign: CampaignRun,
  typed: string | undefined,
  again: boolean | undefined,
  handlerOf: HandlerOf,
): Retry {
  const only = typed === undefined ? undefined : stepNamed(campaign, typed).name;
  if (again) throw new UserError(`--again is for a step's own work: longhaul retry ${campaign.name}.${only} --again`);
  const runs = startedSteps(campaign);
  const wanted = readCourse(campaign).filter(({ name, state, isFinished, followed }) => {
    const hasFallenShort = ['failed', 'cancelled', 'stopped'].includes(state) && !isFinished && !followed;
    if (only === undefined ? !hasFallenShort : name !== only) return false;
    const run = runs.get(name);
    // The step's own kind may refuse, and then so does the campaign.
    const failed = run ? handlerOf(run).retry(run).units : [];
    return hasFallenShort || failed.length > 0;
  });
  return { units: wanted.map(({ name }) => name), keys: [], takesUpEndedRun: true };
}
