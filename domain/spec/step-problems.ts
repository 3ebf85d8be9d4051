import { parameterNames } from '../search/space/leaves.js';
import { didYouMean } from '../text.js';
import { lookUp } from '../values.js';
import { parseCondition, type CampaignSpec, type Step } from './campaign.js';
import type { CommonSpec } from './common.js';
import { notAnInput } from './inputs.js';
import type { KeyPath, Problem } from './problems.js';
import type { SearchSpec } from './search.js';
import { mainJobs, ownInputs, ranks, splitResultName } from './step-results.js';

/** What a campaign has to know of a step's spec. */
export interface StepSpec {
  spec: CommonSpec & { kind: string; search?: SearchSpec; metrics?: unknown[] };
  /** The inputs that it declares or uses. */
  inputs: string[];
}

/** What the steps ask of each other, and their specs show that they cannot give. */
export function stepProblems(campaign: CampaignSpec, specs: ReadonlyMap<string, StepSpec>): Problem[] {
  const names = [...specs.keys()];
  const resultProblem = (name: string): string | undefined => {
    const { step, field } = splitResultName(name);
    const lack = step === ownInputs ? lacksInput(campaign, field) : lacksResult(specs.get(step) as StepSpec, field);
    return lack && `names ${name}, but ${step === ownInputs ? 'the campaign' : step} ${lack}`;
  };
  return campaign.steps.flatMap((step, index) => {
    const own = specs.get(step.name) as StepSpec;
    const tested = step.condition === undefined ? [] : parseCondition(step.condition, names).names;
    const checks: [KeyPath, (string | false)?][] = [
      [['spec'], pinsInline(step, own) && 'has pin, whose lock belongs to a file. Move this spec into one.'],
      [['follows'], step.follows && !('models' in own.spec) && 'is for an eval or a zoo. Write "after" in its place.'],
      ...tested.map((name): [KeyPath, string?] => [['if'], resultProblem(name)]),
      ...Object.entries(step.inputs).map(([input, name]): [KeyPath, string?] => [
        ['inputs', input],
        own.inputs.includes(input) ? resultProblem(name) : notAnInput(input, own.inputs),
      ]),
    ];
    return checks.flatMap(([key, message]) => (message ? [{ path: ['steps', index, ...key], message }] : []));
  });
}

function pinsInline({ file }: Step, { spec }: StepSpec): boolean {
  return file === undefined && spec.jobs.some(({ pin }) => pin.length > 0);
}

function lacksInput({ inputs }: CampaignSpec, name: string): string | undefined {
  if (lookUp(inputs, name) !== undefined) return undefined;
  const known = Object.keys(inputs);
  return `has no such input. ${known.length > 0 ? didYouMean(name, known) : 'Give it a default under "inputs".'}`;
}

function lacksResult({ spec }: StepSpec, field: string): string | undefined {
  const [group, part, ...rest] = field.split('.');
  const isOneJob = mainJobs[spec.kind] !== undefined;
  if (group === 'out' && !isOneJob) return `is of kind ${spec.kind}, and has no one \${out}. Use dir or best.path.`;
  if (group === 'metrics' && !isOneJob && spec.kind !== 'eval' && spec.kind !== 'sweep')
    return `is of kind ${spec.kind}, and has no metrics of its own. Use best.value.`;
  if ((group === 'best' || group === 'metrics') && (spec.metrics?.length ?? 0) > 1)
    return 'has several metrics, and so no one best. Keep one, and write the others as constraints.';
  if (group !== 'best') return undefined;
  if (isOneJob) return `is of kind ${spec.kind}, and ranks nothing. Use out or metrics.NAME.`;
  if (!ranks(spec) && spec.kind !== 'campaign')
    return 'has no metric to rank by. Add metric: {name: loss, goal: minimize} to its spec.';
  if (spec.search === undefined || part !== 'params' || rest.length === 0) return undefined;
  const [name, known] = [rest.join('.'), parameterNames(spec.search)];
  // A parameter's value may be a map.
  const isKnown = known.some((parameter) => name === parameter || name.startsWith(`${parameter}.`));
  return isKnown ? undefined : `has no such parameter. ${didYouMean(name, known)}`;
}
