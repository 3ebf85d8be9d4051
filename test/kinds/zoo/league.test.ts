import { judgeChallenger } from '../../../domain/ratings/gate.js';
import { specOfFormat1 } from '../../../domain/spec/format-1.js';
import { drawFixtures } from '../../../kinds/zoo/rules/draw.js';
import { leagueUnit } from '../../../kinds/zoo/rules/field.js';
import { League } from '../../../kinds/zoo/rules/league.js';
import { loadOf } from '../../../kinds/zoo/rules/load.js';
import { verdictOn } from '../../../kinds/zoo/rules/succession.js';
import { PaperZoo, zooSpecOf } from './support.js';

const nextPairs = (zoo, count) => drawFixtures(zoo.league, zoo.field, count).map(({ models }) => `${models}`);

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

  test('counts a repeated game once, and fails the zoo until a retry if the leading challenger only repeats', () => {
    const zoo = new PaperZoo(['m1', 'm2'], { gate: { elo1: 200 } });
    const playSameGames = () => zoo.play('m2', 'm1', 5, 'gate', { wins: 'AAAAAAAA'.repeat(5), draws: '', losses: '' });
    zoo.judge();
    for (let pair = 0; pair < 9; pair++) playSameGames();
    expect(zoo.judge()).toBe('m1');
    const restored = new League(JSON.parse(JSON.stringify(zoo.league)));
    expect(verdictOn(restored.challenge, zoo.spec.gate)).toEqual(
      judgeChallenger({ wins: 2, draws: 0, losses: 0 }, zoo.spec.gate),
    );
    playSameGames();
    zoo.judge();
    expect(zoo.field.failure.reason).toContain('m2 leads m1, but only 2 of their 100 games differ');
    zoo.events.push({ type: 'retry', units: [leagueUnit], attempts: [] });
    zoo.play('m2', 'm1', 5, 'gate');
    expect([zoo.judge(), zoo.field.failure]).toEqual(['m2', undefined]);
  });

  test('rejects a challenger that only repeats the same losses', () => {
    const zoo = new PaperZoo(['m1', 'm2'], { gate: true });
    zoo.judge();
    for (let pair = 0; pair < 10; pair++)
      zoo.play('m2', 'm1', 0, 'gate', { wins: '', draws: '', losses: 'AAAAAAAA'.repeat(5) });
    zoo.judge();
    expect(zoo.league.rulings.at(-1)).toMatchObject({ model: 'm2', crowned: false, distinctGames: 2 });
  });

  test("does not count failed pairs towards a challenger's max_games", () => {
    const zoo = new PaperZoo(['m1', 'm2'], { gate: { ...gate, max_games: 10 } });
    zoo.judge();
    zoo.league.apply({ type: 'result', pair: zoo.start(), result: { state: 'void', reason: 'cancelled' } });
    zoo.judge();
    zoo.play('m2', 'm1', 5, 'gate');
    expect(zoo.judge()).toBe('m2');
  });
});

describe("when the champion's file goes", () => {
  const gate = { elo1: 200 };

  test('the best-rated model succeeds, and not the newest or the next in line', () => {
    const zoo = new PaperZoo(['m1', 'm2', 'm3', 'm4', 'm5'], { gate });
    zoo.judge();
    for (let pair = 0; pair < 40; pair++) zoo.play('m4', 'm1', 0);
    zoo.play('m2', 'm1', 1);
    zoo.play('m3', 'm1', 2);
    zoo.delete('m1');
    expect(zoo.judge()).toBe('m3');
  });

  test('a model that never met the others is not compared with them', () => {
    const zoo = new PaperZoo(['m1', 'm2', 'm3', 'm4'], { gate });
    zoo.judge();
    zoo.play('m2', 'm1', 2);
    zoo.play('m4', 'm3', 5);
    zoo.delete('m1');
    expect(zoo.judge()).toBe('m2');
  });

  test.each([
    ['a better model goes before the former champion', (spec) => spec, 'm3'],
    ['a run of format 1 keeps to the former champion', (_, document) => specOfFormat1(document, 'zoo.yaml'), 'm1'],
  ])('%s', (_, specOf, heir) => {
    const zoo = new PaperZoo(['m1', 'm2', 'm3'], { gate });
    zoo.spec = specOf(zoo.spec, { kind: 'zoo', models: '*.pt', match: { command: 'play' }, gate });
    zoo.judge();
    zoo.play('m2', 'm1', 5, 'gate');
    zoo.play('m3', 'm1', 4);
    expect(zoo.judge()).toBe('m2');
    zoo.delete('m2');
    expect(zoo.judge()).toBe(heir);
  });

  test('it challenges its heir once it is put back', () => {
    const zoo = new PaperZoo(['m1', 'm2'], { gate });
    zoo.judge();
    zoo.delete('m1');
    expect(zoo.judge()).toBe('m2');
    zoo.roster.apply({ type: 'seen', path: 'm1', stem: 'm1', digest: 'm1', stamp: '' });
    expect([zoo.judge(), ...nextPairs(zoo, 1)]).toEqual(['m2', 'm1,m2']);
  });
});
