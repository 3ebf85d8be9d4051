import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../domain/errors.js';
import { formatJson, formatPythonJson, parsePythonJson } from '../domain/json.js';
import { carryOver } from '../domain/spec/carry-over.js';
import { readDocument } from '../domain/spec/document.js';
import { resolveSpec, type Spec } from '../domain/spec/index.js';
import { differences, touches, type Difference } from '../domain/spec/overrides.js';
import { isMap, type Value, type ValueMap } from '../domain/values.js';
import { checkObjections } from './create-run.js';
import { defaultConcurrency } from './default-concurrency.js';
import { decodeText } from './encoding.js';
import { readText } from './files.js';
import { placeCommands } from './place-commands.js';
import type { RunFolder } from './run-folder.js';
import { formatVersion, type RunRecord } from './run-record.js';
import { filesBeside, loadSpec, sourceOf, type SpecFile } from './spec-file.js';

/** What the next revision of a spec is made of. With no `file` and no `overrides`, it is the run's own file, read again. */
export interface Edit {
  /** A spec to take whole. Its paths start at the folder of the run's own. */
  file?: string;
  overrides?: string[];
  /** In place of both: the document as it is to be, and what `--set` would have to be given for it. */
  whole?: { document: ValueMap; overrides: string[] };
  /** The folder in which the user typed the command. */
  typedIn?: string;
}

/** The run as it would be with the edit, and the files that its spec came from. Nothing is written. */
export function revise(run: RunFolder, edit: Edit): { after: RunFolder; sources: string[] } {
  const { record, specDir } = run;
  const file = readEdit(run, edit);
  if (file.spec.kind !== run.spec.kind)
    throw new UserError(
      `A run's kind cannot change, as what ${run.name} has done is a ${run.spec.kind}'s. Start another run, with --name.`,
    );

  const placed = (spec: Spec): Value => asValue(placeCommands(spec, specDir, edit.typedIn));
  const spec = carryOver(asValue(run.spec), placed(readAgain(run)), placed(file.spec)) as unknown as Spec;
  const changes = [...differences(record.document, file.document), ...changedDirectives(run.spec, spec)];
  const isMoved = !isDeepStrictEqual(asValue(placesOf(run.spec)), asValue(placesOf(spec)));
  const revised: RunRecord = {
    ...record,
    format: formatVersion,
    revision: record.revision + 1,
    document: file.document,
    overrides: file.overrides,
    changes,
    concurrency: isMoved ? defaultConcurrency(spec) : record.concurrency,
    rehash: record.rehash || spec.rehash,
    source: file.path === record.specPath && file.bytes.length > 0 ? file.bytes.toString() : record.source,
  };
  const after = run.heldTo({ record: revised, spec });
  checkObjections(after, { ...file, objection: objectsToo(run, file) ? undefined : file.objection });
  return { after, sources: file.sources };
}

function readEdit(run: RunFolder, { file, whole, overrides = whole && [] }: Edit): SpecFile {
  const { specPath } = run.record;
  const { document, overrides: earlier } = whole ?? run.record;
  if (file !== undefined) return loadSpec(file, overrides, dirname(specPath));
  if (overrides === undefined) return loadSpec(specPath, overridesThatHold(run));
  const sources: string[] = [];
  const resolved = resolveSpec(
    { source: run.name, document, locate: (problem) => problem },
    overrides,
    filesBeside(specPath, sources),
  );
  return { ...resolved, path: specPath, bytes: Buffer.of(), overrides: [...earlier, ...overrides], sources };
}

/** A later edit of the file wins over what `--set` once gave the same key. */
function overridesThatHold(run: RunFolder): string[] {
  const { specPath, overrides } = run.record;
  if (overrides.length === 0) return [];
  const [was, is] = [sourceOf(run), readText(specPath)].map(
    (text = '') => readDocument(decodeText(Buffer.from(text)), specPath).value,
  );
  const edited = isMap(was) && isMap(is) ? differences(was, is) : [];
  return overrides.filter((override) => !edited.some(({ key }) => touches(override, key)));
}

/** The spec in force, as this release would resolve it. */
function readAgain({ record, spec }: RunFolder): Spec {
  try {
    return resolveSpec(
      { source: '', document: record.document, locate: (problem) => problem },
      [],
      filesBeside(record.specPath),
    ).spec;
  } catch (error) {
    // A file that it names may be gone, which is why it is being amended.
    if (error instanceof UserError) return spec;
    throw error;
  }
}

/** What would keep a new run from starting does not keep an old one from being changed elsewhere. */
function objectsToo(run: RunFolder, { document }: SpecFile): boolean {
  const isKept = (key: string): boolean => isDeepStrictEqual(run.record.document[key], document[key]);
  return ['metric', 'metrics', 'parameters'].every(isKept);
}

/** As it reads back from a record. */
function asValue(data: unknown): Value {
  return parsePythonJson(formatPythonJson(data as Value));
}

function placesOf({ jobs }: Spec): object[] {
  return jobs.map(({ backend, resources }) => ({ backend, resources }));
}

function changedDirectives(before: Spec, after: Spec): Difference[] {
  const directives = (spec: Spec): ValueMap => {
    const places = placesOf({ ...spec, jobs: spec.jobs.filter(({ isBatchScript }) => isBatchScript) });
    return places.length === 0
      ? {}
      : { '#SBATCH': parsePythonJson(formatJson(places.length > 1 ? places : places[0])) };
  };
  return differences(directives(before), directives(after));
}
