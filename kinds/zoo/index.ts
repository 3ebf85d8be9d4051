import { retryPolicy } from '../../domain/jobs/policy.js';
import type { Conclusion } from '../../domain/lifecycle.js';
import { crowning } from '../../domain/notices.js';
import type { ZooSpec } from '../../domain/spec/zoo.js';
import { liveAttempts } from '../../store/batches.js';
import { setConcurrency } from '../counts.js';
import { noSuchJob } from '../job-plan.js';
import type { KindHandler, Preview, Reopening } from '../kind.js';
import { findModels } from '../models/find.js';
import { previewModels } from '../models/preview.js';
import { concurrencyOf, sharing } from '../models/roster.js';
import { amendZoo } from './amend.js';
import { strongestModels } from './best.js';
import { describeZoo } from './describe.js';
import { findImports } from './imports.js';
import { readField, readLeague, type ZooRun } from './league.js';
import { matchKeyPattern, planMatch, planWithPlayers } from './plan-match.js';
import { rateModels } from './rate.js';
import { currentRatings } from './ratings.js';
import { waitingFixtures } from './rules/draw.js';
import { leagueUnit } from './rules/field.js';
import { matchKeys, pairKey } from './rules/keys.js';
import { loadOf } from './rules/load.js';
import type { ZooPosition } from './rules/position.js';
import { untested } from './rules/succession.js';
import { summarizeZoo, type ZooSummary } from './summary.js';
import { takeInPair } from './take-in.js';
import { arrivalsAt } from './watch.js';

export const zooHandler: KindHandler<ZooSpec, ZooSummary> = {
  workflowType: 'zoo',
  sharing,
  position,
  settingsOf(run, key) {
    if (!matchKeyPattern.test(key)) throw noSuchJob(run);
    return run.spec.match;
  },
  planJob: planMatch,
  preview,
  async close(run, conclusion) {
    const cutShort = Object.keys(readLeague(run).playing);
    for (const pair of cutShort) await takeInPair(run, pair);
    if (cutShort.length > 0 && conclusion.state === 'cancelled') await rateModels(run);
    // The last games may be the ones that bring the gate to a stalemate.
    return (conclusion.state === 'completed' ? (readField(run).failure ?? lackOfModels(run)) : undefined) ?? conclusion;
  },
  pausesOnMismatch: true,
  summarize: summarizeZoo,
  describe: describeZoo,
  export(run) {
    const table = currentRatings(run);
    return { data: table, rows: table.players.map(Object.entries), firstColumns: ['name', 'elo', 'se', 'games'] };
  },
  best: strongestModels,
  amend: amendZoo,
  notices: (run) =>
    readLeague(run)
      .rulings.flatMap(({ model, crowned }) => (crowned ? [model] : []))
      .map(crowning),
  // Failed pairs are not run again as they were. The models that were set aside are paired anew.
  retry(run) {
    const { setAside, failure } = readField(run);
    return { units: setAside.length > 0 || failure ? [leagueUnit] : [], keys: [], takesUpEndedRun: true };
  },
  requests: { setConcurrency },
  newWork: {
    find: findNewWork,
    obstacle: ({ maxGames }) =>
      maxGames
        ? undefined
        : 'A zoo without max_games never ends, so it needs no schedule. Add it, or use "longhaul run".',
  },
};

function position(run: ZooRun): ZooPosition {
  const { counts, playing } = readLeague(run);
  return {
    ...loadOf(run.spec, concurrencyOf(run)),
    policy: retryPolicy(run.spec.match),
    started: counts.started,
    playing: Object.keys(playing),
    live: liveAttempts(run).map(({ key }) => key),
    arrivals: arrivalsAt(run),
    hasImports: run.spec.imports.length > 0,
    hasGate: run.spec.gate !== undefined,
  };
}

/** Only a zoo that follows a run can come to its end with no game played. */
function lackOfModels(run: ZooRun): Conclusion | undefined {
  const { follows, patterns } = run.spec.models;
  if (follows === undefined || readLeague(run).tally.games > 0) return undefined;
  return {
    state: 'failed',
    reason: `${follows} has ended, and left no two models at ${patterns.join(', ')}. Correct "models".`,
  };
}

/** Refills are not new work: there are always more. */
async function findNewWork(run: ZooRun): Promise<Reopening | undefined> {
  await findModels(run);
  const [league, { playable, failure }] = [readLeague(run), readField(run)];
  const isWanted =
    playable.some((model) => !league.introduced.includes(model)) ||
    waitingFixtures(league, playable).some(({ cause }) => cause !== 'refill') ||
    (playable.includes(league.champion ?? '') && untested(league, playable).length > 0);
  return isWanted && failure === undefined ? { type: 'reopen', games: league.tally.games } : undefined;
}

async function preview(run: ZooRun, most: number): Promise<Preview> {
  const { models, found, warnings } = await previewModels(run, 2);
  const [newest, previous] = [models.at(-1)!, models.at(-2)!];
  const [out, back] = matchKeys(pairKey(1));
  const jobs = [planWithPlayers(run, out, newest, previous), planWithPlayers(run, back, previous, newest)];
  const { imports, maxGames = null } = run.spec;
  if (imports.length > 0 && (await findImports(run)).paths.length === 0)
    warnings.push(`No file matches import (${imports.join(', ')}) in ${run.specDir}.`);
  const { slots: concurrency } = loadOf(run.spec, concurrencyOf(run));
  return { jobs: jobs.slice(0, most), warnings, facts: { models: found, games: maxGames, concurrency } };
}
