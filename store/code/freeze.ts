import { lstatSync, mkdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import pMap from 'p-map';
import { isManifest, usesEnvironmentManager } from '../../domain/code-files.js';
import { UserError } from '../../domain/errors.js';
import { hashText } from '../digests/hash.js';
import { readFrozenLock } from '../digests/pins.js';
import { createOnce, makeFolder, readCache, replaceFile } from '../files.js';
import type { RunFolder } from '../run-folder.js';
import { allFrozenCode, type Manifest } from './frozen.js';
import { link, linkRest, modeInTree } from './links.js';
import { foldersAbove, projectOf, realPath, type Project } from './project.js';
import { readCode, recordVersion, withoutSpec, type CodeFile } from './record.js';
import { isPastLimits, limits, survey } from './survey.js';
import { versionPath } from './versions.js';

/**
 * Copies the project's code into a tree in the run's folder, where all else is a link to the original, and returns the
 * version's id. There is none if the project has no code, or if a pin forbids the code that it has.
 */
export async function freezeCode(run: RunFolder): Promise<string | undefined> {
  const project = projectOf(run);
  const found = await survey(project);
  if (isPastLimits(found)) throw tooMuchCode(project);
  const files = await readCode(found.code);
  if (withoutSpec(run, files).length === 0 || breaksPin(run, project, files)) return undefined;

  const text = [project.text, ...files.map(({ bytes }) => bytes.toString('latin1'))].join('\n');
  const hidesManifests = usesEnvironmentManager(
    project.text +
      files
        .filter(isShell)
        .map(({ bytes }) => bytes)
        .join(),
  );
  const isShown = (path: string): boolean => !(hidesManifests && isManifest(basename(path)));
  const { id } = await recordVersion(run, project, files);
  const tree = versionPath(run, id, 'tree');
  const inTree = (path: string): string => join(tree, path);
  const modeOf = (path: string): number => modeInTree(tree, path);

  await makeFolder(tree);
  for (const folder of [...project.roots.flatMap(foldersAbove).reverse(), ...found.folders])
    mkdirSync(inTree(folder), { recursive: true, mode: modeOf(folder) | 0o700 });
  const copies = files.filter(({ path }) => isShown(path));
  // A checkpoint that an earlier attempt wrote by a relative path is still found by it.
  for (const earlier of allFrozenCode(run)) for (const [path, place] of earlier.written()) link(place, inTree(path));
  // A script that is a link finds its modules beside its target.
  const paths = new Set(copies.map(({ path }) => path));
  for (const path of paths) {
    const target = realPath(path) ?? path;
    if (target !== path && paths.has(target)) link(inTree(target), inTree(path));
  }
  const plain = copies.filter(({ path }) => !lstatSync(inTree(path), { throwIfNoEntry: false }));
  await pMap(plain, ({ path, bytes }) => createOnce(inTree(path), bytes, modeOf(path)), { concurrency: 16 });
  linkRest(run, tree, project, found.rest.filter(isShown), text);

  const { workDir, roots } = project;
  const manifest: Manifest = { workDir, roots, folders: found.folders, code: found.code, rest: found.rest };
  const path = versionPath(run, id, 'files.json');
  if (readCache(path) === undefined) replaceFile(path, JSON.stringify(manifest), { flush: true, mode: 0o600 });
  return id;
}

const isShell = ({ path }: CodeFile): boolean => !/\.py$/.test(path) && !isManifest(basename(path));

function tooMuchCode({ roots }: Project): UserError {
  const most = `${limits.files} files and ${limits.bytes / 2 ** 20} MB of it, among ${limits.entries} entries`;
  return new UserError(
    `${roots.join(' and ')} holds more code than a run freezes (${most}). Name what to copy, as in snapshot: [train.py, src], or set snapshot: false.`,
  );
}

function breaksPin(run: RunFolder, { workDir }: Project, files: readonly CodeFile[]): boolean {
  const pinned = [...(readFrozenLock(run)?.files ?? [])];
  const digests = new Map(pinned.map(([path, digest]) => [resolve(workDir, path), digest]));
  return withoutSpec(run, files).some(({ path, bytes }) => digests.has(path) && digests.get(path) !== hashText(bytes));
}
