import { fitRatings } from '../../../domain/ratings/fit.js';
import { parseSpec } from '../../../domain/spec/index.js';
import { Roster } from '../../../kinds/models/rules/roster.js';
import { drawFixtures } from '../../../kinds/zoo/rules/draw.js';
import { fieldOf } from '../../../kinds/zoo/rules/field.js';
import { pairKey } from '../../../kinds/zoo/rules/keys.js';
import { League } from '../../../kinds/zoo/rules/league.js';
import { nextGateEntry } from '../../../kinds/zoo/rules/succession.js';

export function zooSpecOf(keys = {}) {
  const document = { kind: 'zoo', models: '*.pt', match: { command: 'play', games: 5 }, ...keys };
  return parseSpec(JSON.stringify(document), 'zoo.yaml', []).spec;
}

/** A zoo's state with no folder behind it, moved on by the same entries that its activities record. */
export class PaperZoo {
  constructor(names, keys) {
    Object.assign(this, { spec: zooSpecOf(keys), roster: new Roster(), league: new League(), events: [] });
    this.everSetAside = new Set();
    for (const stem of names) this.roster.apply({ type: 'seen', path: stem, stem, digest: stem, stamp: '' });
  }

  get field() {
    return fieldOf(this.spec, this.events, this.roster, this.league);
  }

  start(fixture = drawFixtures(this.league, this.field, 1)[0]) {
    this.league.apply({ type: 'start', fixtures: [fixture] });
    return pairKey(this.league.counts.started);
  }

  /** `first` wins this many games of each match of five. */
  play(first, second, wins, cause = 'refill', fingerprints = undefined) {
    const outcomes = [
      { first, second, wins, draws: 0, losses: 5 - wins, fingerprints },
      {
        first: second,
        second: first,
        wins: 5 - wins,
        draws: 0,
        losses: wins,
        fingerprints: fingerprints && { ...fingerprints, wins: fingerprints.losses, losses: fingerprints.wins },
      },
    ];
    const pair = this.start({ models: [first, second], cause });
    this.league.apply({ type: 'result', pair, result: { state: 'played', outcomes, skipped: 0 } });
  }

  crash(first, second) {
    const pair = this.start({ models: [first, second], cause: 'refill' });
    this.league.apply({ type: 'result', pair, result: { state: 'failed', job: pair, reason: 'crashed', round: 1 } });
  }

  delete(name) {
    this.roster.apply({ type: 'lost', key: this.roster.named(name).key, why: 'deleted' });
  }

  /** Plays as the workflow does, `atOnce` pairs at a time, going round `refills` when nothing else is wanted. The later name wins. */
  run(crashes, refills, { atOnce = 1, rounds = 40 } = {}) {
    for (let round = 0; round < rounds && !this.field.failure; round++) {
      this.judge();
      this.league.apply({ type: 'refill', pairs: [refills[round % refills.length]] });
      const fixtures = drawFixtures(this.league, this.field, atOnce);
      for (const [pair, [one, other]] of fixtures.map((fixture) => [this.start(fixture), fixture.models])) {
        const wins = one > other ? 5 : 0;
        const outcomes = one === other ? [] : [{ first: one, second: other, wins, draws: 0, losses: 5 - wins }];
        const result = crashes(one, other)
          ? { state: 'failed', job: pair, reason: 'crashed', round: 1 }
          : { state: 'played', outcomes, skipped: 0 };
        this.league.apply({ type: 'result', pair, result });
        this.judge();
        for (const { model } of this.field.setAside) this.everSetAside.add(model);
      }
    }
  }

  judge() {
    const { players } = fitRatings(this.league.tally);
    for (let entry; (entry = nextGateEntry(this.spec, this.league, this.field, players));) this.league.apply(entry);
    return this.league.champion;
  }
}
