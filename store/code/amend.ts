import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isConfig, isSource } from '../../domain/code-files.js';
import { UserError } from '../../domain/errors.js';
import type { Difference } from '../../domain/spec/overrides.js';
import { cannotChange } from '../amendments.js';
import { fixCode } from '../create-run.js';
import { MismatchError, verifyPins } from '../digests/pins.js';
import type { Home } from '../home.js';
import type { RunFolder } from '../run-folder.js';
import { takeSnapshot } from '../snapshot.js';
import { codeIdOf, workDirOf } from './frozen.js';
import { projectOf } from './project.js';
import { idOfCode, readCode } from './record.js';
import { survey } from './survey.js';

/** What `amend --code` would change. Nothing is written. */
export async function changeOfCode(home: Home, before: RunFolder, after: RunFolder): Promise<Difference[]> {
  const hasSnapshot = after.workDir !== after.specDir;
  if (!hasSnapshot && !after.spec.freezesCode) return [];
  const asItIs = after.heldTo({
    ...after.inForce,
    spec: { ...after.spec, jobs: after.spec.jobs.map((job) => ({ ...job, snapshot: [] })) },
  });
  await verifyPins(home, asItIs).catch((error: unknown) => {
    if (!(error instanceof MismatchError)) throw error;
    throw cannotChange('A pinned file', 'the receipt vouches that every job had the same inputs', `\n${error.message}`);
  });
  // A snapshot may hold anything, so it is always taken anew.
  const [was, is] = [codeIdOf(before), idOfCode(asItIs, await readCode((await survey(projectOf(asItIs))).code))];
  return was === is && !hasSnapshot ? [] : [{ key: '--code', before: was, after: is }];
}

/** Returns the id of the code. A snapshot goes beside the one that running jobs use. */
export async function takeCode(after: RunFolder, amendment: string): Promise<string | undefined> {
  if (after.workDir !== after.specDir) after.record.snapshot = `snapshot-${amendment}`;
  await takeSnapshot(after);
  return fixCode(after);
}

/** A command may not come to name code that the run's copy lacks. */
export function checkCodeHasScripts(before: RunFolder, after: RunFolder): void {
  const wordsOf = ({ spec }: RunFolder): string[] =>
    spec.jobs.flatMap(({ command, cwd = '.' }) =>
      [spec.program ?? [], command]
        .flat()
        .flatMap((word) => word.split(/[\s=]+/))
        .map((word) => (isAbsolute(word) ? word : `${cwd}/${word}`.replace(/^.*\$\{spec_dir\}/, '.'))),
    );
  const known = new Set(wordsOf(before));
  const missing = wordsOf(after).find(
    (path) =>
      !known.has(path) &&
      (isSource(path) || isConfig(path)) &&
      existsSync(resolve(after.specDir, path)) &&
      !existsSync(resolve(workDirOf(before), path)),
  );
  const [was, is] = [before, after].map(({ spec }) => spec.jobs.map(({ snapshot }) => snapshot));
  if (missing !== undefined || (before.workDir !== before.specDir && !isDeepStrictEqual(was, is)))
    throw new UserError(
      `The run's copy of the code does not have ${missing ?? 'what snapshot now names'}. Add --code, to take the code as it is now.`,
    );
}
