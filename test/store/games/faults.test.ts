import { rmSync, symlinkSync } from 'node:fs';
import { UserError } from '../../../domain/errors.js';
import { readImports, refreshImports } from '../../../kinds/zoo/imports.js';
import { draftRun } from '../../../store/create-run.js';
import { importGames } from '../../../store/games/import.js';
import { loadSpec } from '../../../store/spec-file.js';
import { pgn, useScratch } from './support.js';

const scratch = useScratch();

test('a read error that may pass records nothing, and leaves the import to be tried again', async () => {
  const spec = { kind: 'zoo', models: '*.pt', match: { command: 'true' }, import: 'a.pgn', output: 'run' };
  const run = draftRun(loadSpec(scratch.write('zoo.json', JSON.stringify(spec))), 'zoo');
  scratch.write('run/.longhaul', '');
  // Reading the start of this gives EIO.
  symlinkSync('/proc/self/mem', scratch.path('a.pgn'));
  const fault = await refreshImports(run).catch((error) => error);
  expect(fault.message).toMatch(/a\.pgn could not be read \(EIO/);
  expect(fault).not.toBeInstanceOf(UserError);
  expect(readImports(run)).toBeUndefined();

  rmSync(scratch.path('a.pgn'));
  scratch.write('a.pgn', pgn('a', 'b'));
  await refreshImports(run);
  expect(readImports(run).sources).toMatchObject([{ games: 1 }]);
});

test('a path that leads nowhere is a problem of that file alone', async () => {
  const good = scratch.write('a.pgn', pgn('a', 'b'));
  const { sources, problems } = await importGames([good, `${good}/b.pgn`]);
  expect([sources.length, problems.length]).toEqual([1, 1]);
});
