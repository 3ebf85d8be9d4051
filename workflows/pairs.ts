import type { ZooPosition } from '../activities/zoo/handler.js';
import { matchKeys, pairKey } from '../domain/zoo/keys.js';
import { Batcher } from './batcher.js';
import type { Run } from './run.js';
import { Seats } from './seats.js';

/** The pairs that a zoo has in play: each is two matches with the sides swapped, whose games are taken in together. */
export class Pairs {
  /** Pairs that have yet to be taken in. */
  playing = 0;
  /** Their matches that have yet to end. */
  matches = 0;
  /** Grows whenever a match ends or a pair is taken in. */
  changes = 0;
  private started: number;
  private readonly seats: Seats;
  private readonly intake: Batcher<string, string>;

  constructor(
    private readonly run: Run,
    private readonly position: ZooPosition,
  ) {
    this.started = position.started;
    this.seats = new Seats(position.slots, position.live);
    this.intake = new Batcher((pairs) => run.steps.takeInPairs({ pairs }).then(() => pairs));
    run.inBackground(this.intake.serve());
    for (const pair of position.playing) run.inBackground(this.play(pair));
  }

  /** How many more it takes to fill every slot. The odd match out waits for a seat. */
  get room(): number {
    return Math.max(0, Math.ceil((this.position.slots - this.matches) / 2));
  }

  async fillSlots(): Promise<void> {
    const last = await this.run.steps.startPairs({ last: this.started + this.room });
    while (this.started < last) this.run.inBackground(this.play(pairKey(++this.started)));
  }

  private async play(pair: string): Promise<void> {
    this.playing++;
    await Promise.all(matchKeys(pair).map((key) => this.playMatch(key)));
    await this.intake.call(pair);
    this.playing--;
    this.changes++;
  }

  private async playMatch(key: string): Promise<void> {
    this.matches++;
    await this.seats.whileSeated(key, () => this.run.jobs.run(key, this.position.policy));
    this.matches--;
    this.changes++;
  }
}
