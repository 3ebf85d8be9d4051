import { randomBytes, randomInt } from 'node:crypto';
import { statSync } from 'node:fs';
import { chmod, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../domain/errors.js';
import { checkRunName } from '../domain/jobs/keys.js';
import { differences, type Difference } from '../domain/spec/overrides.js';
import type { ValueMap } from '../domain/values.js';
import { ignoredDirectives } from './batch-scripts.js';
import { freezeCode } from './code/freeze.js';
import { currentVersion } from './code/record.js';
import { defaultConcurrency } from './default-concurrency.js';
import { hashText } from './digests/hash.js';
import { checkLock, frozenLockPath, type PinOptions } from './digests/pins.js';
import { createOnce, listFolder, readText, replaceFile, unlessAbsent, type Fact } from './files.js';
import { findFollowed, recordFollowed } from './followed.js';
import { nameTaken, type Home } from './home.js';
import { modeOfCopy, withSearch } from './modes.js';
import { placeCommands } from './place-commands.js';
import { RunFolder } from './run-folder.js';
import { formatRecord, formatVersion } from './run-record.js';
import { takeSnapshot } from './snapshot.js';
import { sourceOf, specCopyPath, type SpecFile } from './spec-file.js';
import { runFolderMark } from './walk.js';

export class SpecChangedError extends UserError {
  constructor(
    readonly run: RunFolder,
    readonly changes: Difference[],
  ) {
    const keys = changes.map(({ key }) => key).join(', ');
    super(
      `The spec has changed since ${run.name} started (${keys}). Make the change with "longhaul amend ${run.name}", undo it, or start another run under a new name.`,
    );
  }
}

export interface DraftOptions {
  rehash?: boolean;
  /** The folder in which the user typed the command, if one was typed. */
  typedIn?: string;
  /** The variables that its jobs will get, if they are not this process's. */
  environment?: NodeJS.ProcessEnv;
  /** Its folder, if that is not the spec's to choose. */
  dir?: string;
}

/** The run that this spec and name would start. Nothing is written. */
export function draftRun(file: SpecFile, name: string, options: DraftOptions = {}): RunFolder {
  const { rehash = false, typedIn, environment, dir } = options;
  const { document, overrides, path } = file;
  const spec = placeCommands(file.spec, dirname(path), typedIn);
  const output = spec.output?.replace(/^~(?=\/)/, homedir());
  const record = {
    format: formatVersion,
    id: randomBytes(5).toString('hex'),
    name: checkRunName(name),
    createdAt: new Date().toISOString(),
    specPath: path,
    overrides,
    seed: randomInt(2 ** 31),
    concurrency: defaultConcurrency(spec, environment),
    rehash: rehash || spec.rehash,
    document,
    revision: 1,
  };
  // Its folder may hold a run already, whose amendments are not the draft's.
  return new RunFolder(dir ?? resolve(dirname(path), output ?? `runs/${name}`), record, spec).heldTo({ record, spec });
}

/** The run that `draft` repeats, if there is one. Throws if its name, its folder or its spec is another run's. */
export function findRepeatedRun(home: Home, draft: RunFolder): RunFolder | undefined {
  const named = home.findRun(draft.name);
  if (named && named.dir !== draft.dir && named.record.specPath !== draft.record.specPath)
    throw nameTaken(draft.name, named.dir);
  checkOwner(draft);
  const run = named ?? RunFolder.open(draft.dir);
  if (run === undefined) return undefined;
  if (run.name !== draft.name) {
    throw new UserError(`${run.dir} holds the run ${run.name}. Use that name, or choose another folder with "output".`);
  }
  const changes = differences(run.record.document, draft.record.document);
  if (changes.length > 0 && !isSameText(run, draft)) throw new SpecChangedError(run, changes);
  return run;
}

/**
 * A later release may read the same text another way, as it does `None`, and `amend --set` changes a run but not its
 * file. A campaign's text is not all of it.
 */
function isSameText(run: RunFolder, { record }: RunFolder): boolean {
  if (run.spec.kind === 'campaign') return wasOnlySetSince(run, record.document);
  const hasSameOverrides = [run, run.asOf(1)].some((one) => isDeepStrictEqual(one.record.overrides, record.overrides));
  return hasSameOverrides && sourceOf(run) === readText(record.specPath);
}

function wasOnlySetSince(run: RunFolder, document: ValueMap): boolean {
  for (let revision = run.revision; revision > 1; revision--) {
    const [before, after] = [run.asOf(revision - 1).record, run.asOf(revision).record];
    const isBySet = after.overrides.length > before.overrides.length;
    if (!isBySet && differences(before.document, after.document).length > 0) return false;
    if (differences(before.document, document).length === 0) return true;
  }
  return false;
}

/** Whoever owns a run's folder decides what it runs. The spec's owner does so already. */
function checkOwner({ dir, record }: RunFolder): void {
  const [owner, author] = [dir, record.specPath].map((path) => unlessAbsent(() => statSync(path))?.uid);
  if (owner !== undefined && owner !== process.geteuid?.() && owner !== author)
    throw new UserError(`${dir} belongs to another user. Choose another folder with --name or "output".`);
}

export function checkObjections(draft: RunFolder, file: SpecFile): void {
  if (file.objection) throw file.objection;
  const ignored = ignoredDirectives(draft).find(({ isMeant }) => !isMeant);
  if (ignored) throw new UserError(ignored.message);
}

/** Freezes the spec in the run's folder. If another process does so first, its run is the one returned. */
export async function createRun(
  home: Home,
  draft: RunFolder,
  file: SpecFile,
  pins: PinOptions = {},
  copies: readonly Fact[] = [],
): Promise<RunFolder> {
  checkObjections(draft, file);
  const entries = listFolder(draft.dir);
  if (entries.length > 0 && !entries.includes(runFolderMark)) {
    throw new UserError(`${draft.dir} holds other files. Empty it, or choose another folder with "output".`);
  }
  const lock = await checkLock(home, draft, hashText(file.bytes), pins);
  const followed = findFollowed(home, draft);

  await createOnce(draft.path(runFolderMark), '');
  await createOnce(draft.path('.gitignore'), '*\n');
  // A spec may hold a secret, which would be in the jobs' scripts, records and logs too.
  const mode = file.sources.reduce((mode, source) => mode & modeOfCopy(source, draft.dir), 0o666);
  await chmod(draft.dir, statSync(draft.dir).mode & (0o7000 | withSearch(mode)));
  await takeSnapshot(draft);
  const code = await fixCode(draft);
  if (!RunFolder.open(draft.dir)) await rm(frozenLockPath(draft), { force: true });
  if (lock !== undefined) await createOnce(frozenLockPath(draft), lock);
  if (followed) recordFollowed(draft, followed);
  for (const { path, text } of copies) await createOnce(path, text);
  replaceFile(specCopyPath(draft), file.bytes, { mode });
  await createOnce(draft.path('run.json'), formatRecord({ ...draft.record, code }, draft.spec), mode);
  return findRepeatedRun(home, draft) as RunFolder;
}

/** Takes the code as it is now, and returns its id if the run's jobs do not simply run what is there. */
export async function fixCode(draft: RunFolder): Promise<string | undefined> {
  if (draft.spec.freezesCode) return freezeCode(draft);
  return draft.workDir === draft.specDir ? undefined : (await currentVersion(draft)).id;
}
