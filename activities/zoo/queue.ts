import type { Pair } from '../../domain/pairing/rule.js';
import { loadLimits } from '../../domain/pairing/rules.js';
import type { PairingQuestion } from '../../domain/zoo/choose.js';
import { drawFixtures, gateFixture, waitingFixtures } from '../../domain/zoo/draw.js';
import { entriesOf, readField, readLeague, type ZooRun } from '../../store/zoo/league.js';
import { allGames, seedOf } from '../../store/zoo/ratings.js';
import { leagueThread, rateModels } from './rate.js';

/** Each pair of a refill is chosen without the results of the others, so a large one would adapt too late. */
const mostPairsPerRefill = 64;

/** Queues the first pairs of every model that has had none. The models and their pairs are one entry. */
export async function introduceModels(run: ZooRun): Promise<void> {
  const introduced = new Set(readLeague(run).introduced);
  const models = readField(run).playable.filter((model) => !introduced.has(model));
  if (models.length === 0) return;
  const pairs = await choose(run, { newcomers: models }, 0);
  await entriesOf(run).append((league) =>
    league.introduced.length === introduced.size ? { type: 'introduce', models, pairs } : undefined,
  );
}

/** Asks the ratings for more pairs, if the queue cannot fill `room`. A rule with limits is asked only once it is empty. */
export async function refillQueue(run: ZooRun, room: number): Promise<void> {
  const [league, { playable, pairsLeft }] = [readLeague(run), readField(run)];
  const queued = waitingFixtures(league, playable).length;
  const lacking = Math.min(room, pairsLeft, mostPairsPerRefill) - queued;
  if (playable.length < 2 || lacking <= 0 || (loadLimits[run.spec.pairing] && queued > 0)) return;

  const refill = league.counts.refills;
  // A zoo with max_games ends by playing them, so it cannot wait for something to become worth playing.
  const mustPlay = run.spec.maxGames !== undefined && gateFixture(league, playable) === undefined;
  const pairs = await choose(run, { refill, mustPlay }, lacking);
  if (pairs.length === 0) return;
  await entriesOf(run).append(({ counts }) => (counts.refills === refill ? { type: 'refill', pairs } : undefined));
}

/** Gives keys to the next pairs, up to number `last`. Returns the last number reached, lower if they ran out. */
export async function startPairs(run: ZooRun, last: number): Promise<number> {
  await entriesOf(run).append((league) => {
    const { playable, pairsLeft } = readField(run, league);
    const fixtures = drawFixtures(league, playable, Math.min(last - league.counts.started, pairsLeft, 1000));
    return fixtures.length > 0 ? { type: 'start', fixtures } : undefined;
  });
  return readLeague(run).counts.started;
}

async function choose(run: ZooRun, wanted: PairingQuestion['wanted'], pairsPerRefill: number): Promise<Pair[]> {
  const [league, { playable }] = [readLeague(run), readField(run)];
  const outstanding = [...waitingFixtures(league, playable), ...Object.values(league.playing)];
  return leagueThread.ask('choosePairs', {
    rule: run.spec.pairing,
    settings: { seed: seedOf(run), gamesPerPair: 2 * run.spec.games, pairsPerRefill },
    models: playable,
    played: allGames(run).pairs(),
    fit: await rateModels(run),
    outstanding: outstanding.map(({ models }) => models),
    wanted,
  });
}
