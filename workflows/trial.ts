import type { FanOut } from '../activities/sweep/fan-out.js';
import type { StagePosition } from '../activities/sweep/handler.js';
import type { TrialRef } from '../activities/sweep/score.js';
import { itemKeys, stageKey } from '../domain/sweep/stage-keys.js';
import type { Score } from '../domain/sweep/tally.js';
import type { Unfinished } from '../domain/sweep/unfinished.js';
import { Batcher } from './batcher.js';
import type { Jobs } from './jobs.js';
import type { Run } from './run.js';
import { Seats } from './seats.js';

type Stage = StagePosition & { seats: Seats };

/** Takes trials through the stages in order, and scores them. */
export class Trials {
  /** How many have run their last job and have no score yet. */
  unscored = 0;
  private readonly stages: Stage[];
  private readonly jobs: Jobs;
  private readonly items: Batcher<string, FanOut>;
  private readonly scores: Batcher<TrialRef, Score>;

  constructor(run: Run, positions: readonly StagePosition[]) {
    this.stages = positions.map((stage) => ({
      ...stage,
      seats: new Seats(stage.limit?.concurrency ?? Infinity, stage.limit?.live ?? []),
    }));
    this.jobs = run.jobs;
    this.items = new Batcher((stages) => run.steps.listItems({ stages }));
    this.scores = new Batcher((trials) => run.briefSteps.scoreTrials({ trials }));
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

  private async runJob({ seats, policy }: Stage, key: string): Promise<boolean> {
    const { outcome } = await seats.whileSeated(key, () => this.jobs.run(key, policy));
    return outcome === 'succeeded';
  }

  private async runItems(stage: Stage, key: string): Promise<boolean> {
    const { count, done } = await this.items.call(key);
    const keys = itemKeys(key, count);
    const finished = new Set(done.flatMap(([from, to]) => keys.slice(from, to)));
    for (const item of finished) stage.seats.vacate(item);
    const passed = await Promise.all(
      keys.filter((item) => !finished.has(item)).map((item) => this.runJob(stage, item)),
    );
    return count > 0 && passed.filter((succeeded) => !succeeded).length <= stage.allowFailures;
  }
}
