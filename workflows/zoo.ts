import { condition } from '@temporalio/workflow';
import type { ZooPosition } from '../activities/zoo/handler.js';
import type { Conclusion } from '../domain/lifecycle.js';
import { conduct, type RunInput } from './conduct.js';
import { Pairs } from './pairs.js';
import type { Run } from './run.js';
import type { RunStatus } from './status.js';

/** A rated league of checkpoints: rate them, judge the challenger, fill the slots with pairs, and wait for news. */
export function zoo(input?: RunInput): Promise<RunStatus> {
  return conduct('zoo', input, runZoo);
}

async function runZoo(run: Run, position: ZooPosition): Promise<Conclusion> {
  const { steps } = run;
  let { arrivals } = position;
  let crownings = 0;
  const pairs = new Pairs(run, position);
  const watchForArrivals = async (): Promise<never> => {
    for (;;) arrivals = await steps.awaitArrivals({ seen: arrivals });
  };

  await steps.findModels();
  if (position.hasImports) await steps.importGames();
  run.inBackground(watchForArrivals());

  const situation = (): string => `${run.phase} ${arrivals} ${pairs.changes}`;
  for (;;) {
    const before = situation();
    const { games, models, isSpent, failure } = await steps.rateModels();

    if (position.hasGate) {
      const crowned = await steps.judgeChallengers();
      if (crowned > crownings) run.notices.expect();
      crownings = crowned;
    }

    if (run.phase === 'running' && failure === undefined && pairs.room > 0) {
      await steps.queuePairs({ room: pairs.room, mayRefill: pairs.matches <= position.lowWater });
      await pairs.fillSlots();
    }

    const { playing } = pairs;
    run.report(`${models} models, ${games} games, ${playing} pairs in play`, { models, games, playing });
    if (playing === 0 && situation() === before) {
      if (run.phase === 'stopping') return { state: 'stopped' };
      if (failure) return failure;
      if (isSpent && run.phase === 'running') return { state: 'completed' };
    }
    await condition(() => situation() !== before);
  }
}
