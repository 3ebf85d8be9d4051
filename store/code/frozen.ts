import { lstatSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { isConfig, isConfigFolder, isJson, isSource } from '../../domain/code-files.js';
import { UserError } from '../../domain/errors.js';
import { unitOf } from '../../domain/jobs/keys.js';
import { codeInForce } from '../../domain/lifecycle.js';
import { listFolder, readCache, unlessAbsent } from '../files.js';
import { perRun, type RunFolder } from '../run-folder.js';
import { isRunFolder, link } from './links.js';
import { holdsAnything, isWithin, realPath, type Project } from './project.js';
import { survey, type Survey } from './survey.js';
import { versionPath } from './versions.js';

export type Manifest = Pick<Project, 'workDir' | 'roots'> & Omit<Survey, 'bytes'>;

/** A frozen version of the code. The project's file `/a/b` is `tree/a/b`. */
export class FrozenCode {
  private readonly known: Set<string>;
  private readonly copies: Set<string>;
  private readonly changedAt = new Map<string, number | undefined>();

  constructor(
    readonly tree: string,
    readonly manifest: Manifest,
  ) {
    const { folders, code, rest } = manifest;
    this.known = new Set([...folders, ...code, ...rest]);
    this.copies = new Set([...code, ...folders.filter((folder) => isConfigFolder(basename(folder)))]);
  }

  /** The text, with each absolute path of a frozen file leading to the copy. */
  redirect(text: string): string {
    const copyOf = (path: string): string | undefined => {
      const own = [path, realPath(path) ?? path].find((spelling) => this.copies.has(spelling));
      return own && join(this.tree, own);
    };
    const [, flag = '', value = ''] = /^([^/\s]*=)?(\/.*)$/.exec(text) ?? [];
    const whole = value && copyOf(value);
    if (whole) return flag + whole;
    // Within a shell's line, a path that needs quotes is left to the Python hook.
    const isPlain = /^[\w@%+,./-]+$/.test(this.tree);
    return isPlain ? text.replace(/(?<=^|[\s"'=])\/[^\s"';&|)]+/g, (path) => copyOf(path) ?? path) : text;
  }

  /** Links the data that has appeared in the project since, so that a relative path finds it. */
  async linkNewData(folders = this.manifest.folders): Promise<void> {
    for (const folder of folders) {
      const changedAt = unlessAbsent(() => statSync(folder))?.mtimeMs;
      if (this.changedAt.get(folder) === changedAt) continue;
      for (const path of listFolder(folder).map((name) => join(folder, name))) {
        if (this.known.has(path) || basename(path) === '__pycache__') continue;
        if (!isRunFolder(path) && !(await isCode(path))) link(path, join(this.tree, path));
        this.known.add(path);
      }
      // A change within one tick of the file system's clock would go unseen.
      if (changedAt === undefined || changedAt < Date.now() - 2000) this.changedAt.set(folder, changedAt);
    }
  }

  /** What jobs have written in the tree since the project last did: its path in the project, and where it is. */
  written(): [path: string, place: string][] {
    const changedAt = (path: string): number => unlessAbsent(() => statSync(path))?.mtimeMs ?? 0;
    const [folders, frozenAt] = [new Set(this.manifest.folders), changedAt(join(this.tree, '../files.json'))];
    const isWritten = (path: string, place: string): boolean =>
      !folders.has(path) &&
      basename(path) !== '__pycache__' &&
      !isWithin(this.tree, path) &&
      !lstatSync(place).isSymbolicLink() &&
      (!this.copies.has(path) || (isJson(path) && changedAt(place) > frozenAt)) &&
      changedAt(place) > changedAt(path);
    return this.manifest.folders
      .flatMap((folder) => listFolder(join(this.tree, folder)).map((name) => join(folder, name)))
      .flatMap((path): [string, string][] =>
        isWritten(path, join(this.tree, path)) ? [[path, join(this.tree, path)]] : [],
      );
  }
}

async function isCode(path: string): Promise<boolean> {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return isSource(path) || isConfig(path);
  return (await survey({ roots: [path], anchors: [] })).code.some(isSource);
}

const opened = perRun(() => new Map<string, FrozenCode>());

/** The id of the code that the job runs, or that a new trial would, if it is fixed. */
export function codeIdOf(run: RunFolder, key = ''): string | undefined {
  return run.inForce.code ?? codeInForce(run.journal.events(), unitOf(key)) ?? run.record.code;
}

/** The run as it was when the job was last launched: by that spec, and with that code. */
export function asLaunched(run: RunFolder, key: string): RunFolder {
  const files = run.attempts(key).at(-1);
  return files ? run.heldTo({ ...run.asOf(files.revision()).inForce, code: files.note('code')?.id }) : run;
}

function frozenIdOf(run: RunFolder, key?: string): string | undefined {
  return run.spec.freezesCode ? codeIdOf(run, key) : undefined;
}

function open(run: RunFolder, id: string): FrozenCode | undefined {
  const manifest = opened(run).has(id) ? undefined : readCache<Manifest>(versionPath(run, id, 'files.json'));
  if (manifest) opened(run).set(id, new FrozenCode(versionPath(run, id, 'tree'), manifest));
  return opened(run).get(id);
}

export function frozenCodeOf(run: RunFolder, key: string): FrozenCode | undefined {
  const id = frozenIdOf(run, key);
  const code = id === undefined ? undefined : open(run, id);
  if (id === undefined || code) return code;
  throw new UserError(`${versionPath(run, id)} is missing or damaged. "longhaul retry" freezes the code again.`);
}

/** The latest first. */
export function allFrozenCode(run: RunFolder): FrozenCode[] {
  if (!run.spec.freezesCode) return [];
  const later = run.journal.events().map((event) => ('code' in event ? event.code : undefined));
  return [...new Set([run.record.code, ...later].reverse())].flatMap((id) => (id && open(run, id)) || []);
}

/** The spec's folder as the job's command sees it, and where it runs unless `cwd` says otherwise. */
export function workDirOf(run: RunFolder, key?: string): string {
  const id = frozenIdOf(run, key);
  return id === undefined ? run.workDir : versionPath(run, id, 'tree', realPath(run.specDir) ?? run.specDir);
}

/** The folders of the copy in which commands run, as far as the spec tells. */
export function frozenFolders(run: RunFolder): string[] {
  const [workDir, specDir] = [workDirOf(run), realPath(run.specDir) ?? run.specDir];
  if (workDir === run.specDir) return [];
  const folders = run.spec.jobs.flatMap(({ cwd = '.' }) => {
    const real = realPath(resolve(specDir, cwd.replace(/^\$\{spec_dir\}/, '.').replaceAll('$${', '${')));
    return real === undefined || (holdsAnything(real) && real !== specDir)
      ? []
      : [join(workDir, relative(specDir, real))];
  });
  // What is only linked into the copy is the original.
  return [...new Set(folders)].filter((folder) => isWithin(realPath(folder) ?? '/', realPath(run.dir) ?? run.dir));
}
