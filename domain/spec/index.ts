import type { z } from 'zod';
import { didYouMean } from '../text.js';
import { isMap, type ValueMap } from '../values.js';
import { readDocument } from './document.js';
import { evalSpec } from './eval.js';
import { jobSpec } from './job.js';
import { sweepObjections } from './objections.js';
import { applyOverride } from './overrides.js';
import { probeTrainSpec } from './probe-train.js';
import { explainIssue, SpecError, type KeyPath, type Problem } from './problems.js';
import { expandBatchScripts, type ReadFile } from './sbatch.js';
import { sweepSpec } from './sweep.js';
import { zooSpec } from './zoo.js';

export const schemas = { sweep: sweepSpec, job: jobSpec, 'probe-train': probeTrainSpec, zoo: zooSpec, eval: evalSpec };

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
  const document = file.value;
  const overridden = overrides.map((override) => applyOverride(document, override));
  const locate = (problem: Problem): Problem =>
    overridden.some((path) => path.every((step, index) => problem.path[index] === step))
      ? { ...problem, message: `(from --set) ${problem.message}` }
      : { ...problem, line: file.lineOf(problem.path) ?? 1 };
  const { expanded, problems } = expandBatchScripts(document, read);
  if (problems.length > 0) throw new SpecError(source, problems.map(locate));
  const spec = checkSpec(expanded, source, locate);
  const objections = spec.kind === 'sweep' ? sweepObjections(spec, document).map(locate) : [];
  return { document, spec, objection: objections.length > 0 ? new SpecError(source, objections) : undefined };
}

export function checkSpec(document: ValueMap, source: string, locate = (problem: Problem): Problem => problem): Spec {
  const written = document.kind ?? 'sweep';
  const kind = typeof written === 'string' ? written.toLowerCase() : '';
  if (!Object.hasOwn(schemas, kind)) {
    throw new SpecError(source, [
      locate({ path: ['kind'], message: `is not known. ${didYouMean(kind, Object.keys(schemas))}` }),
    ]);
  }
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
