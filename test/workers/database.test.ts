import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import sqlite from 'node-sqlite3-wasm';
import { Home } from '../../store/home.js';
import { damageInLog, databasePath, findDamage, replaceDamaged } from '../../workers/service/database.js';
import { damages } from '../support/damage.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

function homeWithDatabase() {
  const home = new Home(scratch());
  mkdirSync(home.path('service'));
  const database = new sqlite.Database(databasePath(home));
  database.exec(`CREATE TABLE events (text);
    WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 1000)
    INSERT INTO events SELECT printf('%100d', n) FROM counter`);
  database.close();
  return home;
}

test.each([
  ['empty', 'it is empty'],
  ['garbage', 'file is not a database'],
  ['truncated', 'database disk image is malformed'],
  ['damaged in the middle', "it fails SQLite's integrity check"],
  ['beside a torn log', undefined],
  ['beside a stray journal', undefined],
])('the finding for a database that is %s', (kind, found) => {
  const home = homeWithDatabase();
  damages[kind](databasePath(home));
  expect(findDamage(home)).toBe(found);
});

test('a whole database, a missing one and one that cannot be opened are not damaged', () => {
  const home = homeWithDatabase();
  expect(findDamage(home)).toBeUndefined();
  rmSync(databasePath(home));
  expect(findDamage(home)).toBeUndefined();
  mkdirSync(databasePath(home));
  mkdirSync(`${databasePath(home)}/entry`);
  expect(findDamage(home)).toBeUndefined();
});

test('a check that was killed does not blind the next', () => {
  const home = homeWithDatabase();
  damages.truncated(databasePath(home));
  mkdirSync(`${databasePath(home)}.lock`);
  expect(findDamage(home)).toBe('database disk image is malformed');
});

test('a log that has lost its database is kept, byte for byte', () => {
  const home = homeWithDatabase();
  const [path, bytes] = [databasePath(home), readFileSync(databasePath(home))];
  renameSync(path, `${path}-wal`);
  expect(replaceDamaged(home, findDamage(home))).toContain('only its log is left');
  const [kept] = readdirSync(home.path('service'));
  expect(kept).toMatch(/^damaged-\w+-temporal\.db-wal$/);
  expect(readFileSync(home.path('service', kept)).equals(bytes)).toBe(true);
  expect(existsSync(`${path}-wal`)).toBe(false);
});

test.each([
  'unable to create SQLite admin DB: database or disk is full (13)',
  'unable to create SQLite admin DB: disk I/O error (4874)',
  'unable to open database file: out of memory (14)',
  'attempt to write a readonly database (8)',
  'database is locked (5) (SQLITE_BUSY)',
  'listen tcp 127.0.0.1:7233: bind: address already in use',
])('the server\'s "%s" is no sign of damage', (line) => {
  expect(damageInLog(`Error: failed starting server: ${line}`)).toBeUndefined();
});
