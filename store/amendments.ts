import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../domain/errors.js';
import type { Amendment } from '../domain/lifecycle.js';
import type { Spec } from '../domain/spec/index.js';
import { pinnedPaths } from './digests/pins.js';
import { createOnce, replaceFile } from './files.js';
import { modeOfCopy } from './modes.js';
import type { RunFolder } from './run-folder.js';
import { formatRecord, formatVersion } from './run-record.js';

/** What no run can change, and why. */
const fixed: [key: string, of: (spec: Spec) => unknown, reason: string][] = [
  ['output', ({ output }) => output, "jobs and records hold the folder's path"],
  ['pin', (spec) => pinnedPaths(spec).sort(), 'the receipt vouches that every job had the same inputs'],
  [
    'snapshot',
    ({ freezesCode, jobs }) => [freezesCode, jobs.some(({ snapshot }) => snapshot.length > 0)],
    'it decides where the jobs have written their files',
  ],
];

export function cannotChange(
  key: string,
  reason: string,
  remedy = 'Undo that, or start another run with --name.',
): UserError {
  return new UserError(`${key} cannot change, since ${reason}. ${remedy}`);
}

export function checkFixedKeys(before: Spec, after: Spec): void {
  for (const [key, of, reason] of fixed) if (!isDeepStrictEqual(of(before), of(after))) throw cannotChange(key, reason);
}

/** Puts `after` in force, unless anything has been recorded since there were so many `events`. Says whether it did. */
export async function recordAmendment(
  after: RunFolder,
  event: Amendment,
  { events, sources }: { events: number; sources: readonly string[] },
): Promise<boolean> {
  const [first, path] = [after.asOf(1), after.path('run.json')];
  const firstMode = statSync(path).mode & 0o666;
  const mode = sources.reduce((mode, source) => mode & modeOfCopy(source, after.dir), firstMode);
  await createOnce(after.amendmentPath(event.key), formatRecord(after.record, after.spec), mode);
  // A release that knows no amendments would go on by the first spec, so it must no longer open the folder.
  if (first.record.format !== formatVersion)
    replaceFile(path, formatRecord({ ...first.record, format: formatVersion }, first.spec), {
      flush: true,
      mode: firstMode,
    });
  return after.journal.appendAfter(events, event);
}
