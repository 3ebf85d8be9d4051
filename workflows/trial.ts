import type { StagePosition } from '../activities/sweep/handler.js';
import type { TrialRef } from '../activities/sweep/score.js';
import { itemKeys, stageKey } from '../domain/sweep/stage-keys.js';
import type { Score } from '../domain/sweep/tally.js';
import { Batcher } from './batcher.js';
import type { Run } from './run.js';
import { Seats } from './seats.js';

type Stage = StagePosition & { seats: Seats };

/** Returns the function that takes one trial through the stages in order, and scores it. */
export function trialRunner(run: Run, positions: readonly StagePosition[]): (trial: TrialRef) => Promise<Score> {
  const stages = positions.map((stage) => ({
    ...stage,
    seats: new Seats(stage.limit?.concurrency ?? Infinity, stage.limit?.live ?? []),
  }));
  const scores = new Batcher((trials: TrialRef[]) => run.briefSteps.scoreTrials({ trials }));
  run.inBackground(scores.serve());

  return async (trial) => {
    for (const stage of stages) {
      const key = stageKey(trial.key, stage);
      const passed = stage.fansOut ? await runItems(run, stage, key) : await runJob(run, stage, key);
      if (!passed) break;
    }
    return scores.call(trial);
  };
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
