import { catchUpSeconds, readCadence } from '../../../domain/cadence.js';
import { zooSpecOf } from '../../kinds/zoo/support.js';

test('a zoo needs only its models and a command', () => {
  expect(zooSpecOf({ match: { command: 'play ${first} ${second}' }, gate: true })).toMatchObject({
    models: { patterns: ['*.pt'], settle: 5 },
    games: 10,
    pairing: 'best',
    gate: { elo0: 0, elo1: 35, alpha: 0.05, beta: 0.05 },
  });
});

test.each([
  [{ models: [] }, 'Give a pattern'],
  [{ number: '(' }, 'is not a regular expression'],
  [{ pairing: 'minigoo' }, 'minigo'],
  [{ max_games: 9 }, 'is less than one pair'],
  [{ match: { command: 'play ${model}' } }, '${model}'],
  [{ gate: { elo0: 40 } }, 'must be below gate.elo1'],
  [{ gate: { alpha: 5 } }, 'For 5%, write 0.05'],
  [{ gate: { beta: 0 } }, 'must be above 0'],
  [{ gate: { elo1: 1001 } }, 'within 1000 Elo of 0'],
  [{ ratings: { prior: 0.5 } }, 'from 1 to 100000 Elo'],
  [{ notify: 'mail ${reason}' }, '${reason}'],
])('%j is refused', (keys, message) => {
  expect(() => zooSpecOf(keys)).toThrow(message);
});

describe("a Schedule's times", () => {
  test.each([
    [{ every: '90m' }, { everySeconds: 5400 }, 5400],
    [{ every: '1s' }, { everySeconds: 1 }, 10],
  ])('%j makes up for at most one missed interval', (options, cadence, seconds) => {
    expect(readCadence(options)).toEqual(cadence);
    expect(catchUpSeconds(cadence)).toBe(seconds);
  });

  test.each([
    [{}, 'Give one of --every and --cron'],
    [{ every: '1h', cron: '* * * * *' }, 'Give one of --every and --cron'],
    [{ every: '5' }, '--every'],
    [{ cron: '0 6' }, 'five fields'],
  ])('%j is refused', (options, message) => {
    expect(() => readCadence(options)).toThrow(message);
  });
});
