import { condition } from '@temporalio/workflow';
import type { ModelActivities } from '../activities/models.js';
import type { ZooActivities } from '../activities/zoo.js';
import type { Conclusion } from '../domain/lifecycle.js';
import type { ZooPosition } from '../kinds/zoo/rules/position.js';
import { outOfBudget } from './runtime/budget.js';
import { inFrame, type RunInput } from './runtime/frame.js';
import type { Run } from './runtime/run.js';
import type { RunStatus } from './runtime/status.js';
import { Pairs } from './zoo-pairs.js';

/** A rated league of checkpoints: rate them, judge the challenger, fill the slots with pairs, and wait for news. */
export function zoo(input?: RunInput): Promise<RunStatus> {
  return inFrame('zoo', input, runZoo);
}

async function runZoo(run: Run, position: ZooPosition): Promise<Conclusion> {
  const activities = run.own<Pick<ModelActivities, 'findModels'> & ZooActivities>(summaries);
  let { arrivals } = position;
  let crownings = 0;
  const pairs = new Pairs(run, position, activities);
  const watchForArrivals = async (): Promise<never> => {
    for (;;) arrivals = await activities.awaitArrivals({ seen: arrivals });
  };

  await activities.findModels();
  if (position.hasImports) await activities.importGames();
  run.inBackground(watchForArrivals());

  for (;;) {
    const seen = { phase: run.phase, arrivals, endings: pairs.endings, hasExpired: run.budget?.hasExpired };
    const hasNews = (): boolean =>
      run.phase !== seen.phase ||
      arrivals > seen.arrivals ||
      pairs.endings > seen.endings ||
      run.budget?.hasExpired !== seen.hasExpired;
    const { games, models, isSpent, failure } = await activities.rateModels();

    if (position.hasGate) {
      const crowned = await activities.judgeChallengers();
      if (crowned > crownings) run.notices.expect();
      crownings = crowned;
    }

    const wantsPairs = run.phase === 'running' && failure === undefined && pairs.room > 0;
    const admitted =
      wantsPairs && run.budget ? await run.budget.admit({ wanted: pairs.room, running: pairs.playing }) : Infinity;
    if (wantsPairs && admitted > 0) {
      await activities.queuePairs({
        room: Math.min(admitted, pairs.room),
        mayRefill: pairs.matches <= position.lowWater,
      });
      await pairs.fillSlots(admitted);
    }

    const { playing } = pairs;
    run.report(`${models} models, ${games} games, ${playing} pairs in play`, { models, games, playing });
    if (playing === 0 && !hasNews()) {
      if (run.phase === 'stopping') return { state: 'stopped' };
      if (failure) return failure;
      if (isSpent && run.phase === 'running') return { state: 'completed' };
      if (admitted === 0) return outOfBudget;
    }
    await condition(hasNews);
  }
}

const summaries = {
  findModels: 'Find the models that have settled, and digest them',
  importGames: 'Import earlier games',
  awaitArrivals: 'Wait for a model to come or go, or for a pair asked for by hand',
  rateModels: 'Refit the ratings',
  judgeChallengers: 'Test the challenger against the champion',
  queuePairs: "Queue new models' pairs, and refill from the ratings",
  startPairs: 'Take the next pairs from the queue',
  takeInPairs: 'Take in the games of finished pairs',
};
