import { leagueLogOf, readField, readLeague, type ZooRun } from './league.js';
import { askLeagueThread, rateModels } from './rate.js';
import { allGames, seedOf } from './ratings.js';
import type { PairingQuestion } from './rules/choose.js';
import { drawFixtures, gateFixture, waitingFixtures } from './rules/draw.js';
import type { Pair } from './rules/pairing/rule.js';
import { loadLimits } from './rules/pairing/rules.js';

/** Each pair of a refill is chosen without the results of the others, so a large one would adapt too late. */
const mostPairsPerRefill = 64;

/** Queues the first pairs of every model that has had none. The models and their pairs are one entry. */
export async function introduceModels(run: ZooRun): Promise<void> {
  const introduced = new Set(readLeague(run).introduced);
  const models = readField(run).playable.filter((model) => !introduced.has(model));
  if (models.length === 0) return;
  const pairs = await choose(run, { newcomers: models }, 0);
  await leagueLogOf(run).append((league) =>
    league.introduced.length === introduced.size ? { type: 'introduce', models, pairs } : undefined,
  );
}

/** Asks the ratings for more pairs, if the queue cannot fill `room`. A rule with limits is asked only once it is empty. */
export async function refillQueue(run: ZooRun, room: number): Promise<void> {
  const [league, { playable, pairsLeft, following }] = [readLeague(run), readField(run)];
  const queued = waitingFixtures(league, playable).length;
  const lacking = Math.min(room, pairsLeft, mostPairsPerRefill) - queued;
  if (playable.length < 2 || lacking <= 0 || (loadLimits[run.spec.pairing] && queued > 0)) return;

  const refill = league.counts.refills;
  // A zoo with a limit ends by playing up to it, so it cannot wait for something to become worth playing.
  const isBounded = following ? following === 'closing' : run.spec.maxGames !== undefined;
  const mustPlay = isBounded && gateFixture(league, playable) === undefined;
  const pairs = await choose(run, { refill, mustPlay }, lacking);
  if (pairs.length === 0) return;
  await leagueLogOf(run).append(({ counts }) => (counts.refills === refill ? { type: 'refill', pairs } : undefined));
}

/** Gives keys to the next pairs, up to number `last`. Returns the last number reached, lower if they ran out. */
export async function startPairs(run: ZooRun, last: number): Promise<number> {
  await leagueLogOf(run).append((league) => {
    const field = readField(run, league);
    const fixtures = drawFixtures(league, field, Math.min(last - league.counts.started, field.pairsLeft, 1000));
    return fixtures.length > 0 ? { type: 'start', fixtures } : undefined;
  });
  return readLeague(run).counts.started;
}

async function choose(run: ZooRun, wanted: PairingQuestion['wanted'], pairsPerRefill: number): Promise<Pair[]> {
  const [league, { playable }] = [readLeague(run), readField(run)];
  const outstanding = [...waitingFixtures(league, playable), ...Object.values(league.playing)];
  return askLeagueThread('choosePairs', {
    rule: run.spec.pairing,
    settings: { seed: seedOf(run), gamesPerPair: 2 * run.spec.games, pairsPerRefill },
    models: playable,
    played: allGames(run).pairs(),
    fit: await rateModels(run),
    outstanding: outstanding.map(({ models }) => models),
    wanted,
  });
}
