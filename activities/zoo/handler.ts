import { retryPolicy, type RetryPolicy } from '../../domain/jobs/policy.js';
import type { ZooSpec } from '../../domain/spec/zoo.js';
import { waitingFixtures } from '../../domain/zoo/draw.js';
import { matchKeys, pairKey } from '../../domain/zoo/keys.js';
import { loadOf, type Load } from '../../domain/zoo/load.js';
import { untested } from '../../domain/zoo/succession.js';
import { liveAttempts } from '../../store/batches.js';
import { findImports } from '../../store/zoo/imports.js';
import { readField, readLeague, type ZooRun } from '../../store/zoo/league.js';
import { noSuchJob } from '../jobs/plan.js';
import type { KindHandler, Preview, Reopening } from '../kinds.js';
import { concurrencyOf } from '../models/concurrency.js';
import { findModels } from '../models/find.js';
import { previewModels } from '../models/preview.js';
import { matchKeyPattern, planMatch, planWithPlayers } from './plan-match.js';
import { rateModels } from './rate.js';
import { takeInPair } from './take-in.js';
import { arrivalsAt } from './watch.js';

export interface ZooPosition extends Load {
  policy: RetryPolicy;
  /** How many pairs have keys. */
  started: number;
  /** The keys of those that have no result. */
  playing: string[];
  /** The keys of their matches that hold a slot already. */
  live: string[];
  arrivals: number;
  hasImports: boolean;
  hasGate: boolean;
}

export const zooHandler: KindHandler<ZooSpec, ZooPosition> = {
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
    return conclusion;
  },
  findNewWork,
  pausesOnMismatch: true,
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
