import { realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { formatOfName, unpackedName } from '../../domain/games/format.js';

/** A file that could not be read or, with a `line`, one of the first few broken records in it. */
export interface Problem {
  path: string;
  line?: number;
  message: string;
}

export interface FoundFiles {
  /** Absolute, each once however it is reached, and smallest first. */
  files: string[];
  /** The others, each with the reason. */
  unread: Problem[];
}

/**
 * The files at `paths`, with each folder replaced by the files under it. Those, and any in `alsoInFolders`, are read
 * only if their names say that they hold games. A path that leads nowhere is kept, so that reading it reports why.
 */
export async function findGameFiles(paths: readonly string[], alsoInFolders: readonly string[]): Promise<FoundFiles> {
  const wanted = alsoInFolders.filter(formatOfName);
  const seen = [...alsoInFolders];
  for (const path of paths.map((given) => resolve(given))) {
    const inside = await filesUnder(path);
    if (inside.length === 0) wanted.push(path);
    for (const file of inside) {
      seen.push(join(path, file));
      if (formatOfName(file) && !/(^|\/)\./.test(file)) wanted.push(join(path, file));
    }
  }

  const isWanted = new Set(wanted);
  const unread = [...new Set(seen)].filter((path) => !isWanted.has(path)).map(notGames);
  // gogui-twogtp writes each game twice: as a row of NAME.dat, and as NAME-0.sgf.
  const tablesOfSgf = new Set(
    wanted.flatMap((path) => /^(.*)-\d+\.sgf$/.exec(unpackedName(path))?.[1]?.concat('.dat') ?? []),
  );
  const files = new Map<string, { path: string; size: number }>();
  for (const path of isWanted) {
    const identity = await realpath(path).catch(() => path);
    const size = (await stat(path).catch(() => undefined))?.size ?? 0;
    if (tablesOfSgf.has(unpackedName(path)))
      unread.push({ path, message: 'It was not read, as the SGF files beside it hold its games.' });
    else if (!files.has(identity)) files.set(identity, { path, size });
  }
  return { files: [...files.values()].sort((a, b) => a.size - b.size).map(({ path }) => path), unread };
}

async function filesUnder(path: string): Promise<string[]> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  return isFolder ? (await glob('**', { cwd: path, dot: true })).sort() : [];
}

function notGames(path: string): Problem {
  const cause = formatOfName(path) ? 'it is hidden' : "its name is not a game file's";
  return { path, message: `It was not read, as ${cause}. If it holds games, give its own path.` };
}
