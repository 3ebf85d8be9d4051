import { UserError } from '../domain/errors.js';
import { checkRunName } from '../domain/jobs/keys.js';
import { formatPythonJson, parsePythonJson } from '../domain/json.js';
import { specOfFormat1 } from '../domain/spec/format-1.js';
import { schemas, type Spec } from '../domain/spec/index.js';
import type { Difference } from '../domain/spec/overrides.js';
import type { ValueMap } from '../domain/values.js';

export const formatVersion = 2;

/** What is fixed when a run starts. Each amendment is such a record too, whole. */
export interface RunRecord {
  format: number;
  id: string;
  name: string;
  createdAt: string;
  specPath: string;
  /** What `--set` was given, at the start and by amendments, and still holds. */
  overrides: string[];
  /** For a sweep whose spec has no seed. */
  seed: number;
  /** For a spec that gives none. */
  concurrency: number;
  /** Never trust a file's size, times and inode in place of hashing it. */
  rehash: boolean;
  /** The id of the code as it was at the start, if the run has a copy of it. */
  code?: string;
  /** The spec as it was written, with its overrides. */
  document: ValueMap;
  /** The spec that the run started with is revision 1. */
  revision: number;
  /** What sets it apart from the revision before. */
  changes?: Difference[];
  /** The text of the spec's file, if an amendment has read it again. */
  source?: string;
  /** The folder with the copy of what `snapshot` names, if an amendment has taken another. */
  snapshot?: string;
  /** The keys of the notices from before the spec had `notify`. */
  untold?: string[];
}

export interface Revision<S extends Spec = Spec> {
  record: RunRecord;
  spec: S;
  /** Holds every job to this version of the code, whichever the run has taken since. */
  code?: string;
}

/** The spec goes in with its defaults filled in, so that a later default changes no run that has started. */
export function formatRecord({ document, ...plain }: RunRecord, spec: Spec): string {
  const maps = [formatMap('document', document), formatMap('spec', spec as unknown as ValueMap)];
  return `${JSON.stringify(plain, null, 2).slice(0, -2)},\n${maps.join(',\n')}\n}\n`;
}

/** As Python's JSON, which keeps `1.0` a float. */
function formatMap(name: string, map: ValueMap): string {
  const entries = Object.entries(map).flatMap(([key, value]) =>
    value === undefined ? [] : [`    ${JSON.stringify(key)}: ${formatPythonJson(value)}`],
  );
  return `  "${name}": {\n${entries.join(',\n')}\n  }`;
}

/** Reads any released format. An earlier one is migrated in memory, and its file is left as it is. */
export function parseRecord(text: string, path: string): Revision {
  const damaged = (): UserError =>
    new UserError(`${path} is damaged. Restore it from a backup, or start the run anew in another folder.`);
  let parsed: ValueMap;
  try {
    parsed = parsePythonJson(text) as ValueMap;
    // The folder may be someone else's, and these two become file names.
    checkRunName(parsed.name);
    checkRunName(parsed.id);
  } catch {
    throw damaged();
  }
  const { spec: frozen, ...rest } = parsed;
  const [format, seed, concurrency, revision] = [rest.format, rest.seed, rest.concurrency, rest.revision ?? 1].map(
    Number,
  );
  const record = { ...rest, format, seed, concurrency, revision } as unknown as RunRecord;
  if (format === 1) return { record, spec: specOfFormat1(record.document, path) };
  if (format !== formatVersion)
    throw new UserError(
      `${path} is not in a format that this Longhaul reads (1 to ${formatVersion}). Upgrade Longhaul.`,
    );
  const spec = frozen as unknown as Spec | undefined;
  if (!spec || !Object.hasOwn(schemas, spec.kind)) throw damaged();
  return { record, spec };
}
