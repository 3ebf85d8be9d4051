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
    for (const stem of names) this.roster.apply({ type: 'seen', path: stem, stem, digest: stem, stamp: '' });
  }

  get field() {
    return fieldOf(this.spec, this.events, this.roster, this.league);
  }

  start(fixture = drawFixtures(this.league, this.field.playable, 1)[0]) {
    this.league.apply({ type: 'start', fixtures: [fixture] });
    return pairKey(this.league.counts.started);
  }

  /** `first` wins this many games of each match of five. */
  play(first, second, wins, cause = 'refill') {
    const outcomes = [
      { first, second, wins, draws: 0, losses: 5 - wins },
      { first: second, second: first, wins: 5 - wins, draws: 0, losses: wins },
    ];
    const pair = this.start({ models: [first, second], cause });
    this.league.apply({ type: 'result', pair, result: { state: 'played', outcomes, skipped: 0 } });
  }

  crash(first, second) {
    const pair = this.start({ models: [first, second], cause: 'refill' });
    this.league.apply({ type: 'result', pair, result: { state: 'failed', job: pair, reason: 'crashed', round: 1 } });
  }

  judge() {
    for (let entry; (entry = nextGateEntry(this.spec, this.league, this.field));) this.league.apply(entry);
    return this.league.champion;
  }
}
