import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { exists, isDraft } from './files.js';

/** The first file in a run's folder. It tells a start that was cut short from a folder of the user's own. */
export const runFolderMark = '.longhaul';

/**
 * Every file at or under `paths`, as written from `root`, sorted. Links are followed, and missing paths give nothing.
 * Run folders are passed over, since a run changes its own.
 */
export async function walkFiles(root: string, paths: readonly string[]): Promise<string[]> {
  const files = new Set<string>();
  const visit = async (path: string, above: readonly string[]): Promise<void> => {
    const absolute = resolve(root, path);
    if (!exists(absolute)) return;
    const entry = await stat(absolute, { bigint: true });
    if (entry.isFile()) files.add(path);
    if (!entry.isDirectory()) return;
    const identity = `${entry.dev}:${entry.ino}`;
    if (above.includes(identity) || exists(join(absolute, runFolderMark))) return;
    for (const inner of await readdir(absolute, { withFileTypes: true })) {
      if (inner.isFile()) files.add(join(path, inner.name));
      else if (!isDraft(inner.name)) await visit(join(path, inner.name), [...above, identity]);
    }
  };
  for (const path of paths) await visit(join(path, '.'), []);
  return [...files].sort();
}
