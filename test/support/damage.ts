import { closeSync, openSync, rmSync, statSync, truncateSync, writeFileSync, writeSync } from 'node:fs';

const pageBytes = 4096;
const garbage = (bytes) => Buffer.alloc(bytes, 'garbage');

/** Writes garbage over a file from `start` to its end, in place. */
export function overwrite(path, start) {
  const descriptor = openSync(path, 'r+');
  const bytes = garbage(statSync(path).size - start);
  writeSync(descriptor, bytes, 0, bytes.length, start);
  closeSync(descriptor);
}

/** The write-ahead log would otherwise supply the pages that are damaged. */
const withoutLog = (damage) => (path) => {
  rmSync(`${path}-wal`, { force: true });
  damage(path);
};

/** What may befall an SQLite database. Each takes its path. */
export const damages = {
  empty: (path) => truncateSync(path, 0),
  garbage: withoutLog((path) => writeFileSync(path, garbage(100_000))),
  truncated: withoutLog((path) => truncateSync(path, Math.floor(statSync(path).size / 2))),
  'damaged in the middle': withoutLog((path) => {
    const descriptor = openSync(path, 'r+');
    writeSync(
      descriptor,
      garbage(pageBytes),
      0,
      pageBytes,
      Math.min(60, (statSync(path).size / pageBytes / 2) | 0) * pageBytes,
    );
    closeSync(descriptor);
  }),
  'beside a torn log': (path) => writeFileSync(`${path}-wal`, garbage(100_000)),
  'beside a stray journal': (path) => writeFileSync(`${path}-journal`, garbage(100_000)),
};
