import { amends, hasEnded, type Amendment } from '../../domain/lifecycle.js';
import type { Step } from '../../domain/spec/campaign.js';
import { carryOver } from '../../domain/spec/carry-over.js';
import { differences } from '../../domain/spec/overrides.js';
import { ownInputs, splitResultName } from '../../domain/spec/step-results.js';
import { isMap, lookUp, type ValueMap } from '../../domain/values.js';
import { cannotChange } from '../../store/amendments.js';
import type { RunFolder } from '../../store/run-folder.js';
import type { Consequences, PartChange, RehearsePart } from '../kind.js';
import type { CampaignRun } from './decisions.js';
import { specOf } from './draft.js';
import { readCourse, startedSteps } from './steps.js';

/** A step that has not started simply starts as it is now written. One that has is amended in turn, and may refuse. */
export async function amendCampaign(
  before: CampaignRun,
  after: CampaignRun,
  event: Amendment,
  rehearse: RehearsePart,
): Promise<Consequences> {
  const started = startedSteps(before);
  for (const name of started.keys()) checkLinksAreKept(before, after, name);
  const effects = after.spec.steps.flatMap((step) => {
    const { name } = step;
    const isChanged = differences(asMap(stepOf(before, name)), asMap(step)).length > 0;
    return isChanged && !started.has(name) ? `${name} has not started, and takes the change when it does.` : [];
  });
  let stepGoesOn = false;
  for (const [name, run] of started) {
    const change = changeOfStep(before, after, event, name, run);
    const amended = change && (await rehearse(name, run, change));
    if (amended === undefined || amended.changes.length === 0) continue;
    effects.push(`${run.name} has started, and is amended too.`, ...amended.effects.map((line) => `${name}: ${line}`));
    stepGoesOn ||= amended.goesOn;
  }
  // One that its user has ended goes on only if a step has been given more to do.
  const { phase } = before.journal.controls();
  const hasStepDue = ['completed', 'failed'].includes(phase) && readCourse(after, 'running').some(({ isDue }) => isDue);
  return { effects, goesOn: hasEnded(phase) && (stepGoesOn || hasStepDue) };
}

/** What the campaign's amendment changes in a step that has started. What was amended in the step itself stays. */
export function changeOfStep(
  before: CampaignRun,
  after: CampaignRun,
  event: Amendment,
  name: string,
  run: RunFolder,
): PartChange | undefined {
  const [was, is] = [stepOf(before, name), stepOf(after, name)];
  if (was === undefined || is === undefined) return undefined;
  const given = run.asOf(1).record.document.inputs;
  const inputs = Object.fromEntries(Object.entries(isMap(given) ? given : {}).filter(([input]) => input in was.inputs));
  const [old, current] = [specOf(before, was, inputs), specOf(after, is, inputs)];
  const hasWork = run.journal.controls().phase !== 'completed';
  const [code, takesShell] = [hasWork && amends(event, '--code'), hasWork && amends(event, '--env')];
  if (differences(old.document, current.document).length === 0 && !code && !takesShell) return undefined;
  const document = carryOver(run.record.document, old.document, current.document) as ValueMap;
  const own = run.record.overrides.filter((override) => !old.overrides.includes(override));
  return { whole: { document, overrides: [...current.overrides, ...own] }, code, takesShell };
}

function checkLinksAreKept(before: CampaignRun, after: CampaignRun, name: string): void {
  const [was, is] = [stepOf(before, name), stepOf(after, name)];
  if (is === undefined) throw cannotChange(`The step ${name}`, 'it has started', 'Put it back, under that name.');
  const [change] = differences(linksOf(before, was as Step), linksOf(after, is));
  const remedy = `Undo that. "longhaul amend ${before.name}.${name} --set inputs.NAME=VALUE" gives it another value.`;
  if (change) throw cannotChange(`steps.${name}.${change.key}`, 'the step has started by it', remedy);
}

function linksOf({ spec }: CampaignRun, { inputs, needs, follows, condition, needsApproval }: Step): ValueMap {
  const sources = Object.entries(inputs).map(([input, from]) => {
    const { step, field } = splitResultName(from);
    return [input, step === ownInputs ? (lookUp(spec.inputs, field) ?? null) : from] as const;
  });
  return asMap({ inputs: Object.fromEntries(sources), if: condition, after: needs, follows, approve: needsApproval });
}

function stepOf({ spec }: CampaignRun, name: string): Step | undefined {
  return spec.steps.find((step) => step.name === name);
}

function asMap(data: object = {}): ValueMap {
  return Object.fromEntries(Object.entries(data).filter(([, value]) => value !== undefined));
}
