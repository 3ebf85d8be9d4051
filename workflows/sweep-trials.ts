import type { SweepActivities } from '../activities/sweep.js';
import type { FanOut, StagePosition, TrialRef } from '../kinds/sweep/rules/position.js';
import { hasPassed, itemKeys, stageKey } from '../kinds/sweep/rules/stage-keys.js';
import type { Score } from '../kinds/sweep/rules/tally.js';
import type { Unfinished } from '../kinds/sweep/rules/unfinished.js';
import type { Calls } from './runtime/activities.js';
import { Batcher } from './runtime/batcher.js';
import type { Run } from './runtime/run.js';
import { Slots } from './runtime/slots.js';

type Stage = StagePosition & { slots: Slots };

/** Takes trials through the stages in order, and scores them. */
export class Trials {
  /** How many have run their last job and have no score yet. */
  unscored = 0;
  private readonly stages: Stage[];
  private readonly jobs: Run['jobs'];
  private readonly items: Batcher<string, FanOut>;
  private readonly scores: Batcher<TrialRef, Score>;

  constructor(run: Run, positions: readonly StagePosition[], activities: Calls<SweepActivities>) {
    this.stages = positions.map((stage) => ({
      ...stage,
      slots: new Slots(stage.limit?.concurrency ?? Infinity, stage.limit?.live ?? []),
    }));
    this.jobs = run.jobs;
    this.items = new Batcher((stages) => activities.listItems({ stages }));
    this.scores = new Batcher((trials) => activities.scoreTrials({ trials }));
    run.inBackground(Promise.all([this.items.serve(), this.scores.serve()]));
  }

  async run({ stage: first, ...trial }: Unfinished): Promise<Score> {
    for (const stage of this.stages.slice(first)) {
      const key = stageKey(trial.key, stage);
      const passed = stage.fansOut ? await this.runItems(stage, key) : await this.runJob(stage, key);
      if (!passed) break;
    }
    this.unscored++;
    const score = await this.scores.call(trial);
    this.unscored--;
    return score;
  }

  private async runJob({ slots, policy }: Stage, key: string): Promise<boolean> {
    const { outcome } = await slots.whileHolding(key, () => this.jobs.run(key, policy));
    return outcome === 'succeeded';
  }

  private async runItems(stage: Stage, key: string): Promise<boolean> {
    const { count, done } = await this.items.call(key);
    const keys = itemKeys(key, count);
    const finished = new Set(done.flatMap(([from, to]) => keys.slice(from, to)));
    for (const item of finished) stage.slots.release(item);
    const passed = await Promise.all(
      keys.filter((item) => !finished.has(item)).map((item) => this.runJob(stage, item)),
    );
    return hasPassed(stage, count, passed.filter((succeeded) => !succeeded).length);
  }
}
