import type { ZooActivities } from '../activities/zoo.js';
import { matchKeys, pairKey } from '../kinds/zoo/rules/keys.js';
import type { ZooPosition } from '../kinds/zoo/rules/position.js';
import type { Calls } from './runtime/activities.js';
import { Batcher } from './runtime/batcher.js';
import type { Run } from './runtime/run.js';
import { Slots } from './runtime/slots.js';

/** The pairs that a zoo has in play: each is two matches with the sides swapped, whose games are taken in together. */
export class Pairs {
  /** Pairs that have yet to be taken in. */
  playing = 0;
  /** Their matches that have yet to end. */
  matches = 0;
  /** How many matches have ended, and pairs been taken in. */
  endings = 0;
  private started: number;
  private readonly slots: Slots;
  private readonly intake: Batcher<string, string>;

  constructor(
    private readonly run: Run,
    private readonly position: ZooPosition,
    private readonly activities: Calls<ZooActivities>,
  ) {
    this.started = position.started;
    this.slots = new Slots(position.slots, position.live);
    this.intake = new Batcher((pairs) => activities.takeInPairs({ pairs }).then(() => pairs));
    run.inBackground(this.intake.serve());
    for (const pair of position.playing) run.inBackground(this.play(pair));
  }

  /** How many more it takes to fill every slot. The odd match out waits for a slot. */
  get room(): number {
    return Math.max(0, Math.ceil((this.position.slots - this.matches) / 2));
  }

  async fillSlots(most: number): Promise<void> {
    const last = await this.activities.startPairs({ last: this.started + Math.min(most, this.room) });
    while (this.started < last) this.run.inBackground(this.play(pairKey(++this.started)));
  }

  private async play(pair: string): Promise<void> {
    this.playing++;
    await Promise.all(matchKeys(pair).map((key) => this.playMatch(key)));
    await this.intake.call(pair);
    this.playing--;
    this.endings++;
  }

  private async playMatch(key: string): Promise<void> {
    this.matches++;
    await this.slots.whileHolding(key, () => this.run.jobs.run(key, this.position.policy));
    this.matches--;
    this.endings++;
  }
}
