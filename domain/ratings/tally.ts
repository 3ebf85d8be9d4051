/** A game's result for the player who moved first. */
export type Score = 0 | 0.5 | 1;

export interface Outcomes {
  wins: number;
  draws: number;
  losses: number;
}

/** All games in which `first` moved first against `second`, as `first` saw them. */
export interface PairOutcomes extends Outcomes {
  first: string;
  second: string;
  /** Of the games whose moves are known, run together by result. Equal fingerprints mean a repeated game. */
  fingerprints?: Record<keyof Outcomes, string>;
}

export const outcomeKinds = ['wins', 'draws', 'losses'] as const;

const noGames: Readonly<Outcomes> = { wins: 0, draws: 0, losses: 0 };

export function gamesIn({ wins, draws, losses }: Outcomes): number {
  return wins + draws + losses;
}

function fingerprintsOf(pair: PairOutcomes): Record<keyof Outcomes, string> {
  return (pair.fingerprints ??= { wins: '', draws: '', losses: '' });
}

/** Results by ordered pair. They are all that a fit needs, so a game takes no more memory than its fingerprint. */
export class Tally {
  readonly #players = new Map<string, { name: string; asFirst: Map<string, PairOutcomes> }>();
  #games = 0;

  /** `new Tally(tally.pairs())` is a copy, also after a trip through JSON. */
  constructor(pairs: Iterable<PairOutcomes> = []) {
    for (const pair of pairs) this.addPair(pair);
  }

  get games(): number {
    return this.#games;
  }

  get playerCount(): number {
    return this.#players.size;
  }

  add(first: string, second: string, score: Score, fingerprint?: string): void {
    const [pair, kind] = [this.#pair(first, second), score === 1 ? 'wins' : score === 0 ? 'losses' : 'draws'] as const;
    pair[kind]++;
    if (fingerprint) fingerprintsOf(pair)[kind] += fingerprint;
    this.#games++;
  }

  addPair(added: PairOutcomes): void {
    if (gamesIn(added) === 0) return;
    const pair = this.#pair(added.first, added.second);
    for (const kind of outcomeKinds) {
      pair[kind] += added[kind];
      if (added.fingerprints) fingerprintsOf(pair)[kind] += added.fingerprints[kind];
    }
    this.#games += gamesIn(added);
  }

  /** How `player` has fared against `opponent` on both sides. */
  between(player: string, opponent: string): Outcomes {
    const asFirst = this.#players.get(player)?.asFirst.get(opponent) ?? noGames;
    const asSecond = this.#players.get(opponent)?.asFirst.get(player) ?? noGames;
    return {
      wins: asFirst.wins + asSecond.losses,
      draws: asFirst.draws + asSecond.draws,
      losses: asFirst.losses + asSecond.wins,
    };
  }

  /** The games of two players, by who moved first. */
  sidesOf(one: string, other: string): Readonly<PairOutcomes>[] {
    const sides = [this.#players.get(one)?.asFirst.get(other), this.#players.get(other)?.asFirst.get(one)];
    return sides.filter((side) => side !== undefined);
  }

  /** Sorted, as `pairs` is, so that nothing computed from a tally depends on the order in which games arrived. */
  players(): string[] {
    return [...this.#players.keys()].sort();
  }

  pairs(): readonly Readonly<PairOutcomes>[] {
    return this.players().flatMap((first) => {
      const { asFirst } = this.#player(first);
      return [...asFirst.keys()].sort().map((second) => asFirst.get(second)!);
    });
  }

  #pair(first: string, second: string): PairOutcomes {
    if (first === second) throw new RangeError(`A game needs two players, but both are "${first}".`);
    const { name, asFirst } = this.#player(first);
    let pair = asFirst.get(second);
    if (!pair) {
      pair = { first: name, second: this.#player(second).name, wins: 0, draws: 0, losses: 0 };
      asFirst.set(pair.second, pair);
    }
    return pair;
  }

  #player(name: string): { name: string; asFirst: Map<string, PairOutcomes> } {
    let player = this.#players.get(name);
    if (!player) {
      // A copy, because a name sliced from a file would keep the text around it in memory.
      player = { name: [...name].join(''), asFirst: new Map() };
      this.#players.set(player.name, player);
    }
    return player;
  }
}
