import type { StagePosition } from '../activities/sweep/handler.js';
import type { TrialRef } from '../activities/sweep/score.js';
import { itemKeys, stageKey } from '../domain/sweep/stage-keys.js';
import type { Score } from '../domain/sweep/tally.js';
import { Batcher } from './batcher.js';
import type { Run } from './run.js';
import { Seats } from './seats.js';

type Stage = StagePosition & { seats: Seats };

/** Takes trials through the stages in order, and scores them. */
export class Trials {
  /** How many have run their last job and have no score yet. */
  unscored = 0;
  private readonly stages: Stage[];
  private readonly scores: Batcher<TrialRef, Score>;

  constructor(
    private readonly sweep: Run,
    positions: readonly StagePosition[],
  ) {
    this.stages = positions.map((stage) => ({
      ...stage,
      seats: new Seats(stage.limit?.concurrency ?? Infinity, stage.limit?.live ?? []),
    }));
    this.scores = new Batcher((trials) => sweep.briefSteps.scoreTrials({ trials }));
    sweep.inBackground(this.scores.serve());
  }

  async run(trial: TrialRef): Promise<Score> {
    const run = this.sweep;
    for (const stage of this.stages) {
      const key = stageKey(trial.key, stage);
      const passed = stage.fansOut ? await runItems(run, stage, key) : await runJob(run, stage, key);
      if (!passed) break;
    }
    this.unscored++;
    return this.scores.call(trial).finally(() => this.unscored--);
  }
}

async function runJob(run: Run, { seats, policy }: Stage, key: string): Promise<boolean> {
  const { outcome } = await seats.whileSeated(key, () => run.jobs.run(key, policy));
  return outcome === 'succeeded';
}

async function runItems(run: Run, stage: Stage, key: string): Promise<boolean> {
  const { count, done } = await run.steps.listItems({ stage: key });
  const isDone = new Set(done);
  const keys = itemKeys(key, count);
  for (const item of keys.filter((_, index) => isDone.has(index))) stage.seats.vacate(item);
  const passed = await Promise.all(
    keys.filter((_, index) => !isDone.has(index)).map((item) => runJob(run, stage, item)),
  );
  return count > 0 && passed.filter((succeeded) => !succeeded).length <= stage.allowFailures;
}
