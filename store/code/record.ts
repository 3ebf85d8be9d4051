import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import pMap from 'p-map';
import { isSource } from '../../domain/code-files.js';
import { hashText } from '../digests/hash.js';
import { createOnce, recordOnce, unlessAbsent } from '../files.js';
import { perRun, type RunFolder } from '../run-folder.js';
import { Checkout, withoutBinaryFiles } from './git.js';
import { projectOf, realPath, type Project } from './project.js';
import { survey } from './survey.js';
import { readVersion, versionPath, type CodeVersion } from './versions.js';

export interface CodeFile {
  path: string;
  bytes: Buffer;
}

/** A file that has gone since it was seen is left out. */
export async function readCode(paths: readonly string[]): Promise<CodeFile[]> {
  const read = async (path: string): Promise<CodeFile[]> =>
    readFile(path).then(
      (bytes) => [{ path, bytes }],
      () => [],
    );
  return (await pMap(paths, read, { concurrency: 16 })).flat();
}

/** The run goes by its own copy of the spec, so an edit of that is no change of code. */
export function withoutSpec(run: RunFolder, files: readonly CodeFile[]): CodeFile[] {
  const spec = realPath(run.record.specPath);
  return files.filter(({ path }) => path !== spec);
}

export function idOfCode(run: RunFolder, files: readonly CodeFile[]): string {
  const digests = withoutSpec(run, files).map(({ path, bytes }) => [path, hashText(bytes)]);
  return hashText(JSON.stringify(digests)).slice(0, 10);
}

export async function recordVersion(run: RunFolder, project: Project, files: CodeFile[]): Promise<CodeVersion> {
  const id = idOfCode(run, files);
  const known = readVersion(run, id);
  if (known) return known;

  const checkout = await checkoutOf(project);
  const commit = await checkout?.commit();
  const changes = commit === undefined ? undefined : await checkout?.changes(files.map(({ path }) => path));
  // It holds parts of many files, of which any may be private.
  if (changes?.length) await createOnce(versionPath(run, id, 'changes.diff'), withoutBinaryFiles(changes), 0o600);
  const version = { id, commit, dirty: changes && changes.length > 0, at: Date.now() };
  return recordOnce(versionPath(run, id, 'version.json'), version).catch(() => version);
}

/** The spec may lie outside the checkout of its script. */
async function checkoutOf({ anchors }: Project): Promise<Checkout | undefined> {
  return (await Checkout.around(anchors[0] as string)) ?? Checkout.around(anchors[1] ?? '/');
}

/** Follows code that is not frozen. Its files are found again after each request, and read again when one changes. */
class LiveCode {
  readonly serial = pLimit(1);
  private found?: { revision: number; project: Project; paths: string[] };
  private last?: { stamps: string; version: CodeVersion };

  constructor(private readonly run: RunFolder) {}

  async version(): Promise<CodeVersion> {
    const revision = this.run.journal.events().length;
    if (this.found?.revision !== revision) this.found = { revision, ...(await this.find()) };
    const { project, paths } = this.found;
    const stamps = paths.map((path) => unlessAbsent(() => statSync(path))?.ctimeMs).join();
    if (this.last?.stamps !== stamps)
      this.last = { stamps, version: await recordVersion(this.run, project, await readCode(paths)) };
    return this.last.version;
  }

  /** Settings that git does not track may be what the jobs themselves write. */
  private async find(): Promise<{ project: Project; paths: string[] }> {
    const project = projectOf(this.run);
    const [{ code }, tracked] = await Promise.all([survey(project), (await checkoutOf(project))?.tracked()]);
    return { project, paths: code.filter((path) => isSource(path) || !/\.[^/]*$/.test(path) || tracked?.has(path)) };
  }
}

const liveCodeOf = perRun((run) => new LiveCode(run));

/** Records the code as it is now. */
export function currentVersion(run: RunFolder): Promise<CodeVersion> {
  const code = liveCodeOf(run);
  return code.serial(() => code.version());
}
