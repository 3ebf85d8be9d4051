import type { z } from 'zod';
import { UserError } from '../errors.js';
import { didYouMean } from '../text.js';
import { isMap, type ValueMap } from '../values.js';
import { campaignSpec, type Step } from './campaign.js';
import { readDocument } from './document.js';
import { evalSpec } from './eval.js';
import { expandInputs, inputNames, strayInputs, type StandIns } from './inputs.js';
import { jobSpec } from './job.js';
import { sweepObjections } from './objections.js';
import { applyOverride } from './overrides.js';
import { probeTrainSpec } from './probe-train.js';
import { explainIssue, SpecError, type KeyPath, type Problem } from './problems.js';
import { expandBatchScripts, type ReadFile } from './sbatch.js';
import { stepProblems } from './step-problems.js';
import { beside, includeSteps, kindOf, overridesOf, readingBeside } from './step-specs.js';
import { sweepSpec } from './sweep.js';
import { zooSpec } from './zoo.js';

export const schemas = {
  sweep: sweepSpec,
  job: jobSpec,
  'probe-train': probeTrainSpec,
  zoo: zooSpec,
  eval: evalSpec,
  campaign: campaignSpec,
};

export type Kind = keyof typeof schemas;
export type Spec = z.output<(typeof schemas)[Kind]>;
export type SpecOf<K extends Kind> = Extract<Spec, { kind: K }>;

export interface ParsedSpec {
  spec: Spec;
  /** The spec as written, with the overrides applied. This is what a run freezes. */
  document: ValueMap;
  /** Why no new run may start from it. */
  objection?: SpecError;
}

export interface WrittenSpec {
  /** What errors call its file. */
  source: string;
  document: ValueMap;
  locate: (problem: Problem) => Problem;
}

export interface ResolvedSpec extends ParsedSpec {
  /** The inputs that it declares or uses. */
  inputs: string[];
}

/** Reads a spec's text. Every error names `source`, the line and the key. */
export function parseSpec(
  text: string,
  source: string,
  overrides: readonly string[] = [],
  read: ReadFile = () => undefined,
): ParsedSpec {
  const file = readDocument(text, source);
  if (!isMap(file.value)) {
    const message = `${file.value === null ? 'is empty' : 'is not a map'}. Write "key: value" lines, such as "command: [python, train.py]".`;
    throw new SpecError(source, [{ path: [], line: 1, message }]);
  }
  const locate = (problem: Problem): Problem => ({ ...problem, line: file.lineOf(problem.path) ?? 1 });
  const { spec, document, objection } = resolveSpec({ source, document: file.value, locate }, overrides, read);
  return { spec, document, objection };
}

/** Writes out what a document names, from its steps' files to its batch scripts, and checks the whole. */
export function resolveSpec(
  written: WrittenSpec,
  overrides: readonly string[],
  read: ReadFile,
  standIns: StandIns = {},
): ResolvedSpec {
  const { source } = written;
  const document = structuredClone(written.document);
  const overridden = overrides.map((override) => {
    includeSteps(document, source, read);
    return applyOverride(document, override);
  });
  const locate = (problem: Problem): Problem =>
    overridden.some((path) => path.every((step, index) => problem.path[index] === step))
      ? { ...problem, message: `(from --set) ${problem.message}` }
      : written.locate(problem);
  const refuse = (problems: Problem[]): void => {
    if (problems.length > 0) throw new SpecError(source, problems.map(locate));
  };

  refuse(includeSteps(document, source, read));
  const filled = expandInputs(document, standIns);
  refuse(filled.problems);
  const inputs = [...new Set([...inputNames(written.document), ...filled.used])];
  refuse(strayInputs(document, inputs));
  const { expanded, problems } = expandBatchScripts(filled.expanded, read);
  refuse(problems);
  const spec = checkSpec(expanded, source, locate);
  if (spec.kind === 'campaign') {
    const steps = new Map(spec.steps.map((step, at) => [step.name, checkStep(step, at, { ...written, locate }, read)]));
    refuse(stepProblems(spec, steps));
    return { document, spec, inputs, objection: [...steps.values()].find(({ objection }) => objection)?.objection };
  }
  const objections = spec.kind === 'sweep' ? sweepObjections(spec, document).map(locate) : [];
  return { document, spec, inputs, objection: objections.length > 0 ? new SpecError(source, objections) : undefined };
}

function checkStep(step: Step, index: number, campaign: WrittenSpec, read: ReadFile): ResolvedSpec {
  const { document, file } = step;
  const source = file === undefined ? campaign.source : beside(campaign.source, file);
  const locate = (problem: Problem): Problem =>
    file === undefined
      ? campaign.locate({ ...problem, path: ['steps', index, 'spec', ...problem.path] })
      : { ...problem, line: readDocument(read(file, 'spec') ?? '', source).lineOf(problem.path) ?? 1 };
  try {
    return resolveSpec({ source, document, locate }, overridesOf(step), readingBeside(file, read), step.inputs);
  } catch (error) {
    if (error instanceof UserError) error.message = error.message.replaceAll('--set', `the "set" of ${step.name}`);
    throw error;
  }
}

export function checkSpec(document: ValueMap, source: string, locate = (problem: Problem): Problem => problem): Spec {
  const kind = kindOf(document);
  if (!Object.hasOwn(schemas, kind)) {
    throw new SpecError(source, [
      locate({ path: ['kind'], message: `is not known. ${didYouMean(kind, Object.keys(schemas))}` }),
    ]);
  }
  if ((document.kind ?? null) === null && Array.isArray(document.steps))
    throw new SpecError(source, [locate({ path: ['steps'], message: 'is for a campaign. Add "kind: campaign".' })]);
  const parsed = schemas[kind as Kind].safeParse(withoutAnchorKeys(document), { error: explainIssue });
  if (parsed.success) return parsed.data;
  throw new SpecError(
    source,
    parsed.error.issues.map(({ path, message }) => locate({ path: path as KeyPath, message })),
  );
}

/** Top-level keys that start with `x-`, `_` or `.` are places to keep anchors. */
function withoutAnchorKeys(document: ValueMap): ValueMap {
  return Object.fromEntries(Object.entries(document).filter(([key]) => !/^(x-|[_.])/.test(key)));
}
