import { gzipSync } from 'node:zlib';
import { specOfFormat1 } from '../../../domain/spec/format-1.js';
import { modelLogOf } from '../../../kinds/models/roster.js';
import { readImports, refreshImports } from '../../../kinds/zoo/imports.js';
import { allGames, currentRatings } from '../../../kinds/zoo/ratings.js';
import { draftRun } from '../../../store/create-run.js';
import { loadSpec } from '../../../store/spec-file.js';
import { pgn, useScratch } from '../../store/games/support.js';

const scratch = useScratch();
const document = { kind: 'zoo', models: '**/*.pt', match: { command: 'true' }, import: 'old', output: 'run' };

async function zooThatImports(files) {
  for (const [name, content] of Object.entries(files)) scratch.write(`old/${name}`, content);
  const run = draftRun(loadSpec(scratch.write('zoo.json', JSON.stringify(document))), 'zoo');
  scratch.write('run/.longhaul', '');
  await refreshImports(run);
  return run;
}

test('a zoo reads packed files, counts their repeats once, and names the files that it leaves', async () => {
  const run = await zooThatImports({ 'a.pgn.gz': gzipSync(pgn('a', 'b').repeat(3)), 'notes.txt': '' });
  expect(currentRatings(run)).toMatchObject({ games: 3, repeats: { distinct: 1 } });
  expect(readImports(run).problems).toMatchObject([{ path: scratch.path('old/notes.txt') }]);
});

test('a run of format 1 goes on counting every repeat', async () => {
  const run = await zooThatImports({ 'a.pgn': pgn('a', 'b').repeat(3) });
  Object.assign(run.spec, specOfFormat1(document, 'zoo.json'));
  expect(currentRatings(run)).toMatchObject({ games: 3, repeats: undefined });
});

test('a model that is found later has its games, unless others share the name that they give it', async () => {
  const run = await zooThatImports({ 'a.csv': 'small/best.pt,best.pt,1\n' });
  for (const stem of ['large', 'small']) {
    const path = scratch.path(`${stem}/best.pt`);
    await modelLogOf(run).append(() => ({ type: 'seen', path, stem, digest: stem, stamp: '' }));
  }
  expect(allGames(run).pairs()).toMatchObject([{ first: 'small', second: 'best.pt', wins: 1 }]);
});
