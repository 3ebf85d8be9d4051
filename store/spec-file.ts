import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, extname, join, parse, resolve } from 'node:path';
import { UserError } from '../domain/errors.js';
import { specLimits } from '../domain/spec/document.js';
import { parseSpec, type ParsedSpec } from '../domain/spec/index.js';
import type { ReadFile } from '../domain/spec/sbatch.js';
import { readScript } from './batch-scripts.js';
import { decodeText } from './encoding.js';
import { readText, unlessAbsent } from './files.js';
import type { RunFolder } from './run-folder.js';

export interface SpecFile extends ParsedSpec {
  path: string;
  bytes: Buffer;
  overrides: string[];
  /** The files whose text the spec holds. A copy of it is no more open than any of them. */
  sources: string[];
}

/** The files that it names are beside it, unless it is to stand in another `folder`. */
export function loadSpec(typedPath: string, overrides: string[] = [], folder?: string): SpecFile {
  return readSpec(
    typedPath,
    overrides,
    () => join(realpathSync(dirname(resolve(typedPath))), basename(typedPath)),
    folder,
  );
}

/** `locate` gives the path of the file that has been opened, or refuses it. */
function readSpec(
  typedPath: string,
  overrides: string[],
  locate: (file: Stats, descriptor: number) => string,
  folder?: string,
): SpecFile {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const descriptor = unlessAbsent(() => openSync(typedPath, constants.O_RDONLY | constants.O_NONBLOCK));
  if (descriptor === undefined)
    throw new UserError(`${typedPath} does not exist. Give the path of a YAML or JSON spec.`);
  try {
    const file = fstatSync(descriptor);
    const path = locate(file, descriptor);
    if (!file.isFile()) throw new UserError(`${typedPath} is not a file. Give the path of a YAML or JSON spec.`);
    if (file.size > specLimits.bytes)
      throw new UserError(`${typedPath} is over 1 MiB, the limit for a spec. Keep data in other files.`);
    const bytes = readFileSync(descriptor);
    const sources = [path];
    const parsed = parseSpec(
      decodeText(bytes),
      typedPath,
      overrides,
      filesBeside(join(folder ?? dirname(path), basename(path)), sources),
    );
    return { ...parsed, path, bytes, overrides, sources };
  } finally {
    closeSync(descriptor);
  }
}

/** Reads the batch scripts and the other specs that the spec at `specPath` names, and adds those specs to `sources`. */
export function filesBeside(specPath: string, sources: string[] = []): ReadFile {
  return (name, what) => {
    const path = resolve(dirname(specPath), name);
    const text = readScript(path);
    if (text === undefined || what !== 'spec') return text;
    sources.push(path);
    return decodeText(readFileSync(path));
  };
}

/** For a path that came through Temporal: anyone may have sent it, so it must name a file that only we can write. */
export function loadOwnSpec(path: string): SpecFile {
  return readSpec(path, [], ({ uid, mode }, descriptor) => {
    if (uid !== process.getuid?.())
      throw new UserError(`${path} belongs to another user than the worker's. Use a copy of your own.`);
    if (mode & 0o022) throw new UserError(`${path} can be written by other users. Run: chmod go-w ${path}`);
    // Someone else's link to our spec would otherwise make their folder the one where its commands run.
    return readlinkSync(`/proc/self/fd/${descriptor}`);
  });
}

/** `FOLDER-STEM`, made fit to be a name. */
export function defaultRunName(specPath: string): string {
  const name = `${basename(dirname(specPath))}-${parse(specPath).name}`;
  return (
    [...name.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '-')]
      .slice(-80)
      .join('')
      .replace(/^[\p{M}.-]+/u, '') || 'run'
  );
}

/** The spec's file as it was when the run started. */
export function specCopyPath(run: RunFolder): string {
  return run.path(`spec${extname(run.record.specPath)}`);
}

/** The text of the spec's file, as the run last read it. */
export function sourceOf(run: RunFolder): string | undefined {
  return run.record.source ?? readText(specCopyPath(run));
}
