import type { Conclusion } from '../domain/lifecycle.js';
import { judgeChallengers } from '../kinds/zoo/gate.js';
import { refreshImports } from '../kinds/zoo/imports.js';
import { closeIfComplete, readField, readLeague, type ZooRun } from '../kinds/zoo/league.js';
import { introduceModels, refillQueue, startPairs } from '../kinds/zoo/queue.js';
import { rateModels } from '../kinds/zoo/rate.js';
import { takeInPair } from '../kinds/zoo/take-in.js';
import { awaitArrivals } from '../kinds/zoo/watch.js';
import { guard, type Activity } from './guard.js';
import type { OpenRuns } from './runs/open-runs.js';

export interface LeagueStatus {
  games: number;
  /** How many can play. */
  models: number;
  /** No whole pair fits in what is left of `max_games`, and no run that it follows has more models to come. */
  isSpent: boolean;
  failure?: Conclusion;
}

export interface ZooActivities {
  importGames: Activity<object, void>;
  awaitArrivals: Activity<{ seen: number }, number>;
  rateModels: Activity<object, LeagueStatus>;
  judgeChallengers: Activity<object, number>;
  queuePairs: Activity<{ room: number; mayRefill: boolean }, void>;
  startPairs: Activity<{ last: number }, number>;
  takeInPairs: Activity<{ pairs: string[] }, void>;
}

export function zooActivities(runs: OpenRuns): ZooActivities {
  const zoo = (name: string): ZooRun => runs.get(name).run.as('zoo');
  return {
    importGames: guard(({ run }) => refreshImports(zoo(run))),
    awaitArrivals: guard(({ run, seen }, cancelled) =>
      runs.wait(run, cancelled, (signal) => awaitArrivals(zoo(run), seen, signal)),
    ),
    rateModels: guard(async ({ run: name }) => {
      const run = zoo(name);
      await rateModels(run);
      await closeIfComplete(run);
      const { playable, pairsLeft, following, failure } = readField(run);
      const isSpent = following !== 'open' && (pairsLeft === 0 || (following === 'closing' && playable.length < 2));
      return { games: readLeague(run).tally.games, models: playable.length, isSpent, failure };
    }),
    judgeChallengers: guard(({ run }) => judgeChallengers(zoo(run))),
    queuePairs: guard(async ({ run, room, mayRefill }) => {
      await introduceModels(zoo(run));
      if (mayRefill) await refillQueue(zoo(run), room);
    }),
    startPairs: guard(({ run, last }) => startPairs(zoo(run), last)),
    takeInPairs: guard(async ({ run, pairs }) => {
      for (const pair of pairs) await takeInPair(zoo(run), pair);
    }),
  };
}
