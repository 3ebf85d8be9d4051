import { renameSync, rmSync, statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import type Sqlite from 'node-sqlite3-wasm';
import { messageOf } from '../../domain/errors.js';
import { lazy } from '../../domain/lazy.js';
import { exists } from '../../store/files.js';
import type { Home } from '../../store/home.js';
import { servicePath } from './state.js';

const sqlite = lazy<typeof Sqlite>('node-sqlite3-wasm');
const databaseFile = 'temporal.db';

/** SQLite's and Temporal's words for contents that are wrong. A full disk, a lock or a permission has others. */
const signsOfDamage = new RegExp(
  [
    'database disk image is malformed',
    'malformed database schema',
    'file is not a database',
    'unsupported file format',
    'no such table: \\w+',
    'corrupted history event batch',
    'error deserializing',
  ].join('|'),
);

export function databasePath(home: Home): string {
  return servicePath(home, databaseFile);
}

export function damageInLog(text: string): string | undefined {
  return signsOfDamage.exec(text)?.[0];
}

/** What is wrong with a database that no server has open. Not being able to read it is no sign of damage. */
export function findDamage(home: Home): string | undefined {
  const path = databasePath(home);
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  // SQLite would delete the log that lies beside these two.
  if (size === 0) return 'it is empty';
  if (size === undefined) return databaseFiles(home).length > 0 ? 'only its log is left' : undefined;
  try {
    return checkIntegrity(path);
  } catch (error) {
    return damageInLog(messageOf(error));
  }
}

function checkIntegrity(path: string): string | undefined {
  // This build of SQLite locks with a folder, which a check that was killed has left behind.
  rmSync(`${path}.lock`, { recursive: true, force: true });
  // Optimising SQLite's WebAssembly would take several times as long as the one check that it makes.
  setFlagsFromString('--liftoff-only');
  const database = new (sqlite().Database)(path, { readOnly: true });
  try {
    // It has no shared memory, so only in this mode does it read the write-ahead log.
    database.exec('PRAGMA locking_mode = EXCLUSIVE');
    return database.get('PRAGMA integrity_check(1)')?.integrity_check === 'ok'
      ? undefined
      : "it fails SQLite's integrity check";
  } finally {
    database.close();
  }
}

/** Makes way for a new database, and says so in words for the user. */
export function replaceDamaged(home: Home, damage: string): string {
  const [keptAs] = setDatabaseAside(home, `damaged-${new Date().toISOString().replace(/[-:.]/g, '')}`);
  return `Temporal's database was damaged (${damage}), and is kept as ${keptAs}. The runs and Schedules go on from their folders.`;
}

/** Returns the files' new paths. */
export function setDatabaseAside(home: Home, prefix: string): string[] {
  return databaseFiles(home).map((file) => {
    const path = servicePath(home, `${prefix}-${file}`);
    renameSync(servicePath(home, file), path);
    return path;
  });
}

/** The database comes first: left behind without its log, it would pass for a whole one. */
function databaseFiles(home: Home): string[] {
  return ['', '-wal', '-shm', '-journal']
    .map((ending) => databaseFile + ending)
    .filter((file) => exists(servicePath(home, file)));
}
