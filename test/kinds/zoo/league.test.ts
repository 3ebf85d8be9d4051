import { drawFixtures } from '../../../kinds/zoo/rules/draw.js';
import { leagueUnit } from '../../../kinds/zoo/rules/field.js';
import { League } from '../../../kinds/zoo/rules/league.js';
import { loadOf } from '../../../kinds/zoo/rules/load.js';
import { PaperZoo, zooSpecOf } from './support.js';

const nextPairs = (zoo, count) => drawFixtures(zoo.league, zoo.field.playable, count).map(({ models }) => `${models}`);

test("pairs asked for by hand go first, then the newest model's, then refills", () => {
  const zoo = new PaperZoo(['m1', 'm10', 'm2']);
  zoo.league.apply({ type: 'refill', pairs: [['m1', 'm2']] });
  const pairs = [
    ['m2', 'm1'],
    ['m10', 'm2'],
  ];
  zoo.league.apply({ type: 'introduce', models: ['m2', 'm10'], pairs });
  zoo.league.apply({ type: 'request', pairs: [['m1', 'm10']] });
  expect(nextPairs(zoo, 9)).toEqual(['m1,m10', 'm10,m2', 'm2,m1', 'm1,m2']);
});

test('a result that is recorded twice counts once, also after the league is saved and restored', () => {
  const zoo = new PaperZoo(['a', 'b']);
  const pair = zoo.start({ models: ['a', 'b'], cause: 'refill' });
  const outcomes = [{ first: 'a', second: 'b', wins: 3, draws: 0, losses: 2 }];
  const entry = { type: 'result', pair, result: { state: 'played', outcomes, skipped: 1 } };
  zoo.league.apply(entry);
  const restored = new League(JSON.parse(JSON.stringify(zoo.league)));
  restored.apply(entry);
  expect([restored.tally.games, restored.counts.played, restored.counts.skippedGames]).toEqual([5, 1, 1]);
});

test('a pair that was cut short is queued again, and one that fails is given three tries', () => {
  const zoo = new PaperZoo(['a', 'b']);
  zoo.league.apply({ type: 'request', pairs: [['a', 'b']] });
  zoo.league.apply({ type: 'result', pair: zoo.start(), result: { state: 'void', reason: 'cancelled' } });
  const lengths = [1, 2, 3].map(() => {
    const pair = zoo.start();
    zoo.league.apply({ type: 'result', pair, result: { state: 'failed', job: pair, reason: 'crashed', round: 1 } });
    return zoo.league.queue.length;
  });
  expect(lengths).toEqual([1, 1, 0]);
});

test('max_games leaves room for whole pairs only, counts those in play, and grows when a tick reopens the zoo', () => {
  const zoo = new PaperZoo(['a', 'b'], { max_games: 39 });
  zoo.play('a', 'b', 3);
  zoo.start({ models: ['a', 'b'], cause: 'refill' });
  expect(zoo.field.pairsLeft).toBe(1);
  zoo.events.push({ type: 'reopen', games: 10 });
  expect(zoo.field.pairsLeft).toBe(2);
});

test.each([
  ['best', 10, 100, { slots: 100, lowWater: 100 }],
  ['minigo', 5, 100, { slots: 40, lowWater: 4 }],
  ['minigo', 10, 100, { slots: 25, lowWater: 2 }],
  ['minigo', 10, 8, { slots: 8, lowWater: 2 }],
  ['minigo', 1000, 8, { slots: 1, lowWater: 0 }],
])('the load of %s with %i games a match and a concurrency of %i', (pairing, games, concurrency, load) => {
  expect(loadOf(zooSpecOf({ pairing, match: { command: 'play', games } }), concurrency)).toEqual(load);
});

describe('crashes', () => {
  test('set aside the model that they have in common, until a retry', () => {
    const zoo = new PaperZoo(['a', 'b', 'bad', 'c']);
    for (const other of ['a', 'b']) zoo.crash(other, 'bad');
    expect(zoo.field.setAside).toEqual([]);
    zoo.crash('bad', 'a');
    expect(zoo.field).toMatchObject({ playable: ['a', 'b', 'c'], setAside: [{ model: 'bad' }], failure: undefined });
    expect(nextPairs(zoo, 9)).toEqual([]);
    zoo.events.push({ type: 'retry', units: [leagueUnit], attempts: [] });
    expect(zoo.field.playable).toContain('bad');
  });

  test('are not blamed on a model that has played, and are forgiven by a pair played through', () => {
    const zoo = new PaperZoo(['a', 'b', 'new']);
    zoo.play('a', 'b', 3);
    for (let round = 0; round < 2; round++) zoo.crash('a', 'new');
    zoo.play('a', 'new', 3);
    zoo.crash('a', 'new');
    expect(zoo.field.setAside).toEqual([]);
  });

  test('fail the zoo if nothing can be played', () => {
    const zoo = new PaperZoo(['a', 'b']);
    for (let round = 0; round < 3; round++) zoo.crash('a', 'b');
    expect(zoo.field.failure).toMatchObject({ state: 'failed', reason: expect.stringContaining('longhaul retry') });
  });
});

describe('the gate', () => {
  const gate = { elo1: 200, max_games: 60 };

  test('crowns the first model, and then only a challenger that wins the games which the gate asked for', () => {
    const zoo = new PaperZoo(['m1', 'm2', 'm3'], { gate });
    expect(zoo.judge()).toBe('m1');
    for (let pair = 0; pair < 5; pair++) zoo.play('m2', 'm1', 5);
    expect(zoo.judge()).toBe('m1');
    zoo.play('m2', 'm1', 0, 'gate');
    expect([zoo.judge(), ...nextPairs(zoo, 1)]).toEqual(['m1', 'm3,m1']);
    zoo.play('m3', 'm1', 5, 'gate');
    expect([zoo.judge(), ...nextPairs(zoo, 1)]).toEqual(['m3']);
  });

  test('rejects a challenger that has proved nothing within its max_games', () => {
    const zoo = new PaperZoo(['m1', 'm2'], { gate: { ...gate, elo1: 10 } });
    zoo.judge();
    for (let pair = 0; pair < 6; pair++) zoo.play('m2', 'm1', 3, 'gate');
    zoo.judge();
    expect(zoo.league.rulings.at(-1)).toMatchObject({ model: 'm2', crowned: false, outcomes: { wins: 36 } });
  });

  test('gives the crown back to the champion before when the file of the present one goes', () => {
    const zoo = new PaperZoo(['m1', 'm2'], { gate });
    zoo.judge();
    zoo.play('m2', 'm1', 5, 'gate');
    expect(zoo.judge()).toBe('m2');
    zoo.roster.apply({ type: 'lost', key: 'model-0002', why: 'deleted' });
    expect(zoo.judge()).toBe('m1');
  });
});
