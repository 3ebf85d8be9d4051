import { leagueUnit } from '../../../kinds/zoo/rules/field.js';
import { PaperZoo } from './support.js';

const gate = { elo1: 200 };
const pairsOf = (models) => models.flatMap((one, i) => models.slice(0, i).map((other) => [one, other]));
const involves =
  (...bad) =>
  (...models) =>
    models.some((model) => bad.includes(model));

describe.each([1, 2, 5])('with %i pairs in play', (atOnce) => {
  test.each([
    ['m1 m2', 'm1', 'm2'],
    ['m1 m2', 'm2', 'm1'],
    ['m1 m2 m3', 'm1', 'm3'],
    ['m1 m2 m3', 'm3', 'm2'],
    ['m1 m2 m3', 'm2 m3', 'm1'],
    ['m1 m2 m3 m4 m5', 'm1 m2 m5', 'm4'],
  ])('of %s, only %s is ever set aside for crashing, and %s is champion', (all, crashing, champion) => {
    const [models, bad] = [all.split(' '), crashing.split(' ')];
    const zoo = new PaperZoo(models, { gate });
    zoo.run(involves(...bad), pairsOf(models), { atOnce });
    expect([...zoo.everSetAside].sort()).toEqual(bad);
    expect(zoo.judge()).toBe(champion);
    expect(zoo.field.failure?.state).toBe(models.length - bad.length < 2 ? 'failed' : undefined);
  });

  test('a champion that begins to crash is blamed, and not the newcomer, until a retry', () => {
    const zoo = new PaperZoo(['m1', 'm2', 'm3'], { gate });
    zoo.judge();
    zoo.play('m2', 'm1', 0, 'gate');
    zoo.run(involves('m1'), [['m3', 'm1']], { atOnce });
    expect([...zoo.everSetAside, zoo.judge()]).toEqual(['m1', 'm3']);
    zoo.events.push({ type: 'retry', units: [leagueUnit], attempts: [] });
    expect(zoo.field.playable).toContain('m1');
  });

  test('a zoo fails if every match does', () => {
    const models = [...'abcdefgh'];
    const zoo = new PaperZoo(models);
    zoo.run(() => true, pairsOf(models), { atOnce });
    expect(zoo.field.failure).toMatchObject({ state: 'failed', reason: expect.stringContaining('longhaul retry') });
  });

  test('two models that fail only together fail the zoo, and neither is blamed', () => {
    const zoo = new PaperZoo(['a', 'b']);
    zoo.run((one, other) => one !== other, [['a', 'b']], { atOnce });
    expect(zoo.field.failure.reason).toContain('a and b fail together');
    expect([...zoo.everSetAside]).toEqual([]);
  });
});

test('an outage that has passed sets nobody aside', () => {
  const zoo = new PaperZoo(['a', 'b', 'c']);
  for (const other of ['b', 'c', 'b']) zoo.crash('a', other);
  zoo.run(() => false, [['b', 'c']], { rounds: 3 });
  expect([zoo.league.tally.games > 0, ...zoo.everSetAside]).toEqual([true]);
});

test('games that cannot be credited fail the zoo at once, and blame no model', () => {
  const zoo = new PaperZoo(['a', 'b', 'c']);
  const pair = zoo.start({ models: ['a', 'b'], cause: 'refill' });
  const result = { state: 'failed', job: pair, reason: 'changes sides', round: 1, isProgramsFault: true };
  zoo.league.apply({ type: 'result', pair, result });
  zoo.play('a', 'c', 3);
  expect(zoo.field).toMatchObject({ setAside: [], failure: { reason: expect.stringContaining('changes sides') } });
});
