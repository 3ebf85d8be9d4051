import { UserError } from './errors.js';

/** SHA-256 in hex, by path. */
export type Digests = Map<string, string>;

const escapes: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r' };
const unescapes = Object.fromEntries(Object.entries(escapes).map(([plain, escaped]) => [escaped, plain]));

/** The format of `sha256sum`, which marks a line with a backslash if its path needs escapes. */
export function formatLock(digests: Digests): string {
  const lines = [...digests].map(([path, digest]) => {
    const escaped = path.replace(/[\\\n\r]/g, (character) => escapes[character] ?? character);
    return `${escaped === path ? '' : '\\'}${digest}  ${escaped}\n`;
  });
  return lines.join('');
}

export function parseLock(text: string, source: string): Digests {
  const digests: Digests = new Map();
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (line.trim() === '' || line.startsWith('#')) continue;
    const [, marked, digest, path] = /^(\\?)([\da-f]{64}) [ *](?:\.\/)?(.+)$/is.exec(line) ?? [];
    if (digest === undefined || path === undefined) {
      throw new UserError(
        `${source}:${index + 1}: this is not a line of sha256sum. Write the file again with "longhaul pin".`,
      );
    }
    digests.set(
      marked ? path.replace(/\\[\\nr]/g, (escaped) => unescapes[escaped] ?? escaped) : path,
      digest.toLowerCase(),
    );
  }
  return digests;
}

/** A line for each file that was changed, removed or added. */
export function mismatches(expected: Digests, found: Digests): string[] {
  return [...new Set([...expected.keys(), ...found.keys()])].flatMap((path) => {
    const [was, is] = [expected.get(path), found.get(path)];
    if (was === is) return [];
    if (was === undefined) return [`${path} was added: expected no file, found ${is}`];
    return [
      is === undefined
        ? `${path} is missing: expected ${was}, found no file`
        : `${path} has changed: expected ${was}, found ${is}`,
    ];
  });
}
