import { UserError } from '../../domain/errors.js';
import { quote } from '../../domain/jobs/shell.js';
import { hasEnded } from '../../domain/lifecycle.js';
import { differenceLines } from '../../domain/spec/overrides.js';
import { checkParts } from '../../kinds/check-parts.js';
import { startRun } from '../../kinds/start-run.js';
import { draftRun, findRepeatedRun, SpecChangedError } from '../../store/create-run.js';
import { checkExpected, lockPathOf, readFrozenLock } from '../../store/digests/pins.js';
import type { Home } from '../../store/home.js';
import { checkNotOwnedElsewhere } from '../../store/presence.js';
import type { RunFolder } from '../../store/run-folder.js';
import { defaultRunName, loadSpec, type SpecFile } from '../../store/spec-file.js';
import { say } from '../output.js';
import { hashingProgress } from '../views/hashing-progress.js';
import { checkStart } from './check-start.js';
import { abandon, checkNotMoved, isGone } from './gone.js';

/** What `run` and `schedule` share. */
export interface StartOptions {
  name?: string;
  set?: string[];
  expect?: string;
  rehash?: boolean;
}

export function draftFrom(specPath: string, options: StartOptions): { file: SpecFile; draft: RunFolder } {
  const file = loadSpec(specPath, options.set);
  const { name = defaultRunName(file.path), rehash } = options;
  return { file, draft: draftRun(file, name, { rehash, typedIn: process.cwd() }) };
}

/** The run that `draft` repeats, or else a new one, listed in the home either way. */
export async function openFolder(
  home: Home,
  draft: RunFolder,
  file: SpecFile,
  options: StartOptions,
): Promise<RunFolder> {
  checkNotMoved(home, draft, options.name !== undefined);
  const existing = findOrShowChanges(home, draft);
  if (existing) checkExpected(lockPathOf(file.path), readFrozenLock(existing)?.digest, options.expect);
  if (existing && draft.record.rehash && !existing.record.rehash)
    say(`Warning: --rehash is ignored, as ${existing.name} started without it.`);
  const folder = existing ?? (await startFolder(home, draft, file, options));
  if (!hasEnded(folder.journal.controls().phase)) checkNotOwnedElsewhere(folder, home);
  await home.register(folder, process.env);
  return folder;
}

function findOrShowChanges(home: Home, draft: RunFolder): RunFolder | undefined {
  try {
    return findRepeatedRun(home, draft);
  } catch (error) {
    if (!(error instanceof SpecChangedError)) throw error;
    const { run, changes } = error;
    const lines = [`The spec has changed since ${run.name} started:`, ...changes.flatMap(differenceLines)];
    throw new UserError([...lines, ...adviceOnChange(run, draft)].join('\n'));
  }
}

function adviceOnChange({ name, record }: RunFolder, draft: RunFolder): string[] {
  const omitted = record.overrides.filter((override) => !draft.record.overrides.includes(override));
  const added = draft.record.overrides.filter((override) => !record.overrides.includes(override));
  return [
    ...(omitted.length > 0 ? [`It was given ${omitted.map((set) => `--set ${quote(set)}`).join(' ')}`] : []),
    `"longhaul amend ${[name, ...added.map((set) => `--set ${quote(set)}`)].join(' ')}" makes the change, and keeps what the run has done.`,
    `Or undo the change to attach, or start another run with --name. "longhaul wait ${name}" follows it as it is.`,
  ];
}

async function startFolder(home: Home, draft: RunFolder, file: SpecFile, { expect }: StartOptions): Promise<RunFolder> {
  for (const warning of await checkStart(home, draft)) say(`Warning: ${warning}`);
  await checkParts(home, draft, { onProgress: hashingProgress() });

  if (isGone(home, draft.name)) await abandon(home, draft.name);
  return startRun(home, draft, file, { expect, onProgress: hashingProgress() });
}
