import { relative } from 'node:path';
import { formatLock, type Digests } from '../../domain/lock-file.js';
import { digestFiles } from '../../store/digests/digest-files.js';
import { hashText } from '../../store/digests/hash.js';
import { errorCode } from '../../store/files.js';
import { lookAt } from './files.js';
import { modelLogOf, type ModelRun } from './roster.js';
import type { Model } from './rules/roster.js';

/** Compares a model with its file, and records any difference. Afterwards, `model.lost` is up to date. */
export async function checkModel(run: ModelRun, model: Model): Promise<void> {
  if (model.lost) return;
  const { key, path, stem, digest } = model;
  for (let look; (look = await lookAt(path))?.stamp !== model.stamp && !model.lost;) {
    const found = look && (await digestOf(path));
    const why = found === undefined ? 'deleted' : found === '' ? 'unreadable' : 'overwritten';
    await modelLogOf(run).append(() =>
      look && found === digest ? { type: 'seen', path, stem, digest, stamp: look.stamp } : { type: 'lost', key, why },
    );
    modelLogOf(run).state();
  }
}

/** From the digests of the files at or under `path`. A folder's is that of its files' `sha256sum` lines. */
export function digestOfFiles(path: string, digests: Digests): string | undefined {
  if (digests.has(path) || digests.size === 0) return digests.get(path);
  return hashText(formatLock(new Map([...digests].map(([file, digest]) => [relative(path, file), digest]))));
}

/** Undefined if it has gone, and empty if it is not ours to read. */
export async function digestOf(path: string): Promise<string | undefined> {
  try {
    return digestOfFiles(path, await digestFiles('/', [path]));
  } catch (error) {
    if (errorCode(error) === 'EACCES') return '';
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}
