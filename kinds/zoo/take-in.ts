import { roundOf } from '../../domain/lifecycle.js';
import { explainFailure, latestVerdict } from '../../store/units.js';
import { checkModel } from '../models/intact.js';
import { leagueLogOf, readLeague, type ZooRun } from './league.js';
import { readMatch, whereToWrite } from './match-games.js';
import { playersOf } from './plan-match.js';
import { asCounted } from './ratings.js';
import type { PairResult } from './rules/entries.js';
import { leagueUnit } from './rules/field.js';
import { matchKeys } from './rules/keys.js';

/** Records how a pair came out, unless that has been done. From then on, its game files are never read again. */
export async function takeInPair(run: ZooRun, pair: string): Promise<void> {
  if (!Object.hasOwn(readLeague(run).playing, pair)) return;
  const result = await resultOf(run, pair);
  await leagueLogOf(run).append(({ playing }) => playing[pair] && { type: 'result', pair, result });
}

async function resultOf(run: ZooRun, pair: string): Promise<PairResult> {
  const keys = matchKeys(pair);
  // Another activity may take the pair in while this one waits, and the league then forgets who played.
  const [players, swapped] = [playersOf(run, keys[0]), playersOf(run, keys[1])];
  const outcomes = keys.map((key) => latestVerdict(run, key)?.outcome ?? 'cancelled');
  const unplayed = keys.find((_, side) => outcomes[side] !== 'succeeded');
  for (const model of players) await checkModel(run, model);
  // A file that was only deleted, as old checkpoints often are, cannot have been played as something else.
  const changed = players.find(({ lost }) => lost && (lost !== 'deleted' || unplayed));
  if (changed) return { state: 'void', reason: `${changed.name} was ${changed.lost}` };
  if (outcomes.includes('cancelled')) return { state: 'void', reason: 'cancelled' };

  const round = roundOf(run.journal.events(), leagueUnit);
  if (unplayed) return { state: 'failed', job: unplayed, reason: explainFailure(run, unplayed), round };
  const matches = await Promise.all(
    keys.map(async (job, side) => ({ job, ...(await readMatch(run.jobPath(job, 'out'), side ? swapped : players)) })),
  );
  for (const { job, games, problem = whereToWrite, ambiguity } of matches) {
    if (games === 0) return { state: 'failed', job, reason: `left no finished game in \${out}. ${problem}`, round };
    if (ambiguity) return { state: 'failed', job, reason: ambiguity, round, isProgramsFault: true };
  }
  const skipped = matches.reduce((sum, match) => sum + match.skipped, 0);
  return { state: 'played', outcomes: matches.flatMap(({ tally }) => asCounted(run, tally.pairs())), skipped };
}
