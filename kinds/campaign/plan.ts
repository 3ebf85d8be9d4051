import { UserError } from '../../domain/errors.js';
import { ExpressionError } from '../../domain/expression.js';
import { formatParams } from '../../domain/format.js';
import { parseCondition, type Step } from '../../domain/spec/campaign.js';
import type { ValueMap } from '../../domain/values.js';
import { explainFault } from '../../store/faults.js';
import { errorCode } from '../../store/files.js';
import { recordPlan, type CampaignRun, type Plan } from './decisions.js';
import { readInput, readResult } from './results.js';
import { basisOf, isApproved, planOf } from './steps.js';

/** Tests the step's `if` and reads its inputs, unless that has been done since the steps before it last changed. */
export async function planStep(campaign: CampaignRun, step: Step): Promise<void> {
  if (planOf(campaign, step)) return;
  const basis = basisOf(campaign, step);
  try {
    await recordPlan(campaign, step.name, { ...(await draftPlan(campaign, step)), basis });
  } catch (error) {
    await recordFailure(campaign, step, basis, error);
  }
}

/** What only the user can mend fails the step, and no other. Any other error is thrown on. */
export async function recordFailure(campaign: CampaignRun, step: Step, basis: string, error: unknown): Promise<void> {
  if (!(error instanceof UserError) && errorCode(error) !== 'EACCES') throw error;
  await recordPlan(campaign, step.name, { outcome: 'failed', reason: explainFault(error), inputs: {}, basis });
}

async function draftPlan(campaign: CampaignRun, step: Step): Promise<Omit<Plan, 'basis'>> {
  const reason = step.condition === undefined ? undefined : await reasonToSkip(campaign, step.condition);
  if (reason !== undefined) return { outcome: 'skipped', reason, inputs: {} };
  const inputs: Plan['inputs'] = {};
  for (const [name, from] of Object.entries(step.inputs))
    inputs[name] = await explaining(`Its input ${name} cannot be ${from}`, () => readInput(campaign, from, step.needs));
  return { outcome: 'ready', inputs, asks: (step.needsApproval && !isApproved(campaign, step.name)) || undefined };
}

/** A result that is missing matters only if the answer hangs on it. */
async function reasonToSkip(campaign: CampaignRun, text: string): Promise<string | undefined> {
  const condition = parseCondition(
    text,
    campaign.spec.steps.map(({ name }) => name),
  );
  const [values, lacks] = [{} as ValueMap, [] as string[]];
  for (const name of condition.names) {
    try {
      values[name] = readResult(campaign, name).value;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      lacks.push(`Its "if" cannot use ${name}: ${error.message}.`);
    }
  }
  const holds = await explaining('Its "if" cannot be tested', () => condition.holds((name) => values[name]));
  if (holds === undefined) throw new UserError(lacks.join('\n'));
  return holds ? undefined : `"${text}" is false${condition.names.length > 0 ? `, with ${formatParams(values)}` : ''}`;
}

async function explaining<T>(what: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof UserError || error instanceof ExpressionError)) throw error;
    throw new UserError(`${what}: ${error.message.replace(/\.?$/, '.')}`);
  }
}
