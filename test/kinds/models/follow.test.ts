import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findModels } from '../../../kinds/models/find.js';
import { expectsModels, reopenIfOvertaken } from '../../../kinds/models/follow.js';
import { readRoster } from '../../../kinds/models/roster.js';
import { summarize } from '../../../kinds/summary.js';
import { drawFixtures } from '../../../kinds/zoo/rules/draw.js';
import { fieldOf } from '../../../kinds/zoo/rules/field.js';
import { createRun, draftRun } from '../../../store/create-run.js';
import { Home } from '../../../store/home.js';
import { loadSpec } from '../../../store/spec-file.js';
import { useScratch } from '../../support/scratch.js';
import { PaperZoo } from '../zoo/support.js';

const scratch = useScratch();
const evalKeys = { kind: 'eval', command: 'true' };
const zooKeys = { kind: 'zoo', match: { command: 'true' } };

async function following(keys, follows = 'train') {
  const [dir, home] = [scratch(), new Home(scratch())];
  const start = async (name, spec) => {
    writeFileSync(join(dir, `${name}.json`), JSON.stringify(spec));
    const file = loadSpec(join(dir, `${name}.json`));
    const run = await createRun(home, draftRun(file, name), file);
    await home.register(run, {});
    return run;
  };
  mkdirSync(join(dir, 'out'));
  const train = await start('train', { kind: 'job', command: 'true' });
  const run = await start('rate', { ...keys, models: 'out/*', settle: '1h', follows });
  const at = (name) => join(dir, 'out', name);
  const look = async () => {
    await findModels(run);
    return readRoster(run).models.map(({ name, lost }) => (lost ? `${name} ${lost}` : name));
  };
  return { train, run, at, look };
}

test.each([evalKeys, zooKeys])(
  'a following $kind names what was deleted before it settled, and takes the rest at the end',
  async (keys) => {
    const { train, run, at, look } = await following(keys);
    for (const name of ['1.pt', '2.tmp']) writeFileSync(at(name), name);
    expect(await look()).toEqual([]);
    renameSync(at('2.tmp'), at('2.pt'));
    rmSync(at('1.pt'));
    expect(await look()).toEqual(['1 deleted']);

    writeFileSync(at('3.pt'), '3');
    await train.journal.append({ type: 'end', state: 'completed' });
    expect(expectsModels(run)).toBe(true);
    expect(await look()).toEqual(['1 deleted', '2', '3']);
    expect(expectsModels(run)).toBe(false);
    expect(summarize(run).warnings).toEqual([expect.stringMatching(/^1 was deleted before its turn/)]);
  },
);

test('a follower takes the file that was written first, whatever its name', async () => {
  const { train, at, look } = await following(evalKeys, './runs/train');
  for (const name of ['loss-0.9', 'loss-0.5', 'loss-0.7']) {
    writeFileSync(at(`${name}.pt`), name);
    // The file system's clock ticks more coarsely than files can be written.
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  await train.journal.append({ type: 'end', state: 'failed' });
  expect(await look()).toEqual(['loss-0.9', 'loss-0.5', 'loss-0.7']);
});

test('a follower goes on once for each retry of its run, and waits for a folder that it cannot see', async () => {
  const { train, run, look } = await following(evalKeys);
  const end = async () => {
    await run.journal.append({ type: 'end', state: 'failed' });
    await reopenIfOvertaken(run);
    return run.journal.controls().phase;
  };
  renameSync(train.dir, `${train.dir}-away`);
  await look();
  expect([expectsModels(run), summarize(run).warnings]).toEqual([true, [expect.stringContaining('cannot be seen')]]);
  renameSync(`${train.dir}-away`, train.dir);

  await train.journal.append({ type: 'end', state: 'failed' });
  await look();
  expect(await end()).toBe('failed');
  await train.journal.append({ type: 'retry', units: [], attempts: [] });
  expect([await end(), expectsModels(run), await end()]).toEqual(['running', true, 'failed']);
});

test('a run that is not there cannot be followed', async () => {
  await expect(following(evalKeys, 'trian')).rejects.toThrow(/follows names trian, .* Did you mean train\?/);
});

describe('a following zoo', () => {
  const fieldIn = ({ spec, events, roster, league }) => fieldOf(spec, events, roster, league, 1);
  const close = (zoo) => zoo.league.apply({ type: 'closing', round: 1 });

  test("keeps half of max_games for the end, and plays each model's first pair, oldest first, whatever is left", () => {
    const zoo = new PaperZoo(['a', 'b', 'c'], { max_games: 40 });
    for (let pair = 0; pair < 2; pair++) zoo.play('a', 'b', 3);
    expect(fieldIn(zoo)).toMatchObject({ following: 'open', pairsLeft: 0 });
    zoo.league.apply({
      type: 'introduce',
      models: ['b', 'c'],
      pairs: [
        ['c', 'b'],
        ['b', 'a'],
      ],
    });
    const field = fieldIn(zoo);
    expect(drawFixtures(zoo.league, field, field.pairsLeft).map(({ models }) => models[0])).toEqual(['b', 'c']);
    zoo.play('b', 'a', 3, 'newcomer');
    close(zoo);
    zoo.play('c', 'b', 3, 'newcomer');
    expect(fieldIn(zoo)).toMatchObject({ following: 'closing', pairsLeft: 0 });
  });

  test('with no max_games, plays 20 pairs after its run has ended', () => {
    const zoo = new PaperZoo(['a', 'b']);
    zoo.play('a', 'b', 3);
    expect(fieldIn(zoo).pairsLeft).toBe(Infinity);
    close(zoo);
    expect(fieldIn(zoo).pairsLeft).toBe(20);
  });
});
