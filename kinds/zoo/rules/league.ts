import { outcomeKinds, Tally, type Outcomes, type PairOutcomes } from '../../../domain/ratings/tally.js';
import type { Cause, Fault, Fixture, LeagueEntry, PairResult, Ruling } from './entries.js';
import { pairKey } from './keys.js';
import { afterSuccess, mishapOf, mostFailures, type Mishap } from './mishaps.js';
import type { Pair } from './pairing/rule.js';

/** The gate's test of one challenger, so far. */
export interface Challenge {
  challenger: string;
  champion: string;
  outcomes: Outcomes;
  /** The same games by who moved first, which shows the repeats. */
  sides?: readonly PairOutcomes[];
  /** How many of its pairs have been played through. */
  pairs: number;
}

export type SavedLeague = Omit<League, 'tally' | 'champion' | 'apply' | 'toJSON'> & { tally: readonly PairOutcomes[] };

/** Where a zoo's entries have brought it. It grows with the models and who met whom, and by a fingerprint a game. */
export class League {
  readonly tally: Tally;
  introduced: string[] = [];
  queue: Fixture[] = [];
  /** By the pair's key. */
  playing: Record<string, Fixture> = {};
  counts = { started: 0, played: 0, failed: 0, void: 0, skippedGames: 0, refills: 0, requests: 0 };
  /** The models that have played a pair through. */
  proven: string[] = [];
  mishaps: Mishap[] = [];
  fault?: Fault;
  challenge?: Challenge;
  rulings: Ruling[] = [];
  /** The last round of the run that it follows to have ended, and the games that it had by then. */
  closing?: { round: number; games: number };

  constructor(saved?: SavedLeague) {
    Object.assign(this, saved);
    this.tally = new Tally(saved?.tally);
  }

  get champion(): string | undefined {
    return this.rulings.findLast(({ crowned }) => crowned)?.model;
  }

  apply(entry: LeagueEntry): void {
    switch (entry.type) {
      case 'introduce':
        this.introduced = this.introduced.concat(entry.models);
        return this.#enqueue(entry.pairs, 'newcomer');
      case 'refill':
        this.counts.refills++;
        return this.#enqueue(entry.pairs, 'refill');
      case 'request':
        this.counts.requests++;
        return this.#enqueue(entry.pairs, 'request');
      case 'start':
        return entry.fixtures.forEach((fixture) => this.#start(fixture));
      case 'result':
        return this.#finish(entry.pair, entry.result);
      case 'challenge': {
        const { challenger, champion } = entry;
        this.challenge = { challenger, champion, outcomes: { wins: 0, draws: 0, losses: 0 }, pairs: 0 };
        return;
      }
      case 'stalemate':
        this.fault = { reason: entry.reason, round: entry.round };
        this.challenge = undefined;
        return;
      case 'closing':
        this.closing = { round: entry.round, games: this.tally.games };
        return;
      case 'ruling':
        this.rulings.push(entry.ruling);
        this.challenge = undefined;
    }
  }

  toJSON(): SavedLeague {
    return { ...this, tally: this.tally.pairs() };
  }

  #enqueue(pairs: readonly Pair[], cause: Cause): void {
    for (const models of pairs) this.queue.push({ models, cause });
  }

  #start(fixture: Fixture): void {
    const [first, second] = fixture.models;
    const place = this.queue.findIndex(
      ({ models, cause, failures }) =>
        cause === fixture.cause && failures === fixture.failures && models[0] === first && models[1] === second,
    );
    if (place >= 0) this.queue.splice(place, 1);
    this.playing[pairKey(++this.counts.started)] = fixture;
  }

  #finish(pair: string, result: PairResult): void {
    const fixture = this.playing[pair];
    if (fixture === undefined) return;
    delete this.playing[pair];
    this.counts[result.state]++;
    if (fixture.cause === 'gate') this.#testify(fixture.models, result);
    if (result.state === 'played') return this.#count(fixture.models, result);

    if (result.state === 'failed') {
      const { job, reason, round, isProgramsFault } = result;
      if (isProgramsFault) this.fault = { reason: `${job} ${reason}`, round };
      else this.mishaps.push(mishapOf(fixture.models, result));
    }
    const failures = (fixture.failures ?? 0) + Number(result.state === 'failed');
    const isQueued = fixture.cause !== 'gate' && fixture.cause !== 'check';
    if (isQueued && failures < mostFailures) this.queue.push({ ...fixture, failures });
  }

  #count(models: Pair, { outcomes, skipped }: Extract<PairResult, { state: 'played' }>): void {
    for (const side of outcomes) this.tally.addPair(side);
    this.counts.skippedGames += skipped;
    for (const model of models) if (!this.proven.includes(model)) this.proven.push(model);
    this.mishaps = afterSuccess(this.mishaps, models);
  }

  /** Only the gate's own games are evidence. Others were chosen by their results so far, or came before the test. */
  #testify([challenger, champion]: Pair, result: PairResult): void {
    const { challenge } = this;
    if (challenge?.challenger !== challenger || challenge.champion !== champion) return;
    if (result.state !== 'played') return;
    challenge.pairs++;
    challenge.sides = new Tally([...(challenge.sides ?? []), ...result.outcomes]).pairs();
    const added = new Tally(result.outcomes).between(challenger, champion);
    for (const kind of outcomeKinds) challenge.outcomes[kind] += added[kind];
  }
}
