import { Random } from '../../domain/math/random.js';
import { judgeChallenger, type Gate, type Verdict } from '../../domain/ratings/gate.js';
import { Tally } from '../../domain/ratings/tally.js';
import { nameOf, playPair, type Field } from './field.js';

export interface Challenges {
  gate: Gate;
  /** The challenger, then the champion. */
  field: Field;
  gamesPerPair: number;
  seeds: number;
}

/** Plays challenges to their end, looking after each pair of matches. */
export function measureGate({ gate, field, gamesPerPair, seeds }: Challenges): { promoted: number; meanGames: number } {
  const pair = [nameOf(0), nameOf(1)] as const;
  let [promoted, games] = [0, 0];
  for (let seed = 0; seed < seeds; seed++) {
    const random = new Random('gate', seed);
    const tally = new Tally();
    let decision: Verdict['decision'] = 'continue';
    while (decision === 'continue') {
      playPair(field, pair, gamesPerPair, random, tally);
      ({ decision } = judgeChallenger(tally.between(...pair), gate));
    }
    promoted += Number(decision === 'promote');
    games += tally.games;
  }
  return { promoted: promoted / seeds, meanGames: games / seeds };
}
