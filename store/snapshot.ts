import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, rename, rm, stat, symlink } from 'node:fs/promises';
import { dirname, join, normalize } from 'node:path';
import { UserError } from '../domain/errors.js';
import { draftOf, errorCode } from './files.js';
import type { RunFolder } from './run-folder.js';
import { walkFiles } from './walk.js';

/**
 * Copies what `snapshot` names into a mirror of the spec's folder. Everything else in the mirror is a link to the
 * original, so that other relative paths, such as those of data, still work from there.
 */
export async function takeSnapshot(run: RunFolder): Promise<void> {
  const wanted = run.spec.jobs.flatMap((job) => job.snapshot).map((path) => normalize(path).replace(/\/$/, ''));
  if (wanted.length === 0) return;
  const missing = wanted.find((path) => !existsSync(join(run.specDir, path)));
  if (missing !== undefined)
    throw new UserError(`snapshot names ${missing}, which is not in ${run.specDir}. Correct the path.`);

  const draft = draftOf(run.workDir);
  try {
    await mirror(run, '.', draft, wanted);
    // A start that died before it froze the spec may have left an older copy.
    if (!existsSync(run.path('run.json'))) await rm(run.workDir, { recursive: true, force: true });
    await rename(draft, run.workDir);
  } catch (error) {
    if (errorCode(error) !== 'ENOTEMPTY') throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function mirror(run: RunFolder, path: string, copy: string, wanted: string[]): Promise<void> {
  const [from, to] = [join(run.specDir, path), join(copy, path)];
  if (wanted.includes(path)) {
    if ((await stat(from)).isDirectory()) await copyFolder(run, path, copy);
    for (const file of await walkFiles(run.specDir, [path])) {
      await copyFolder(run, dirname(file), copy);
      await copyFile(join(run.specDir, file), join(copy, file));
    }
  } else if (path === '.' || wanted.some((inner) => inner.startsWith(`${path}/`))) {
    await copyFolder(run, path, copy);
    for (const name of await readdir(from)) await mirror(run, join(path, name), copy, wanted);
  } else {
    await symlink(from, to);
  }
}

/** Makes an empty folder, and those above it, each no more open than its original. */
async function copyFolder(run: RunFolder, path: string, copy: string): Promise<void> {
  if (existsSync(join(copy, path))) return;
  if (path !== '.') await copyFolder(run, dirname(path), copy);
  await mkdir(join(copy, path), (await stat(join(run.specDir, path))).mode | 0o700);
}
