import { basename } from 'node:path';
import { UserError } from '../../domain/errors.js';
import { formatOfName } from '../../domain/games/format.js';
import type { GameRecord } from '../../domain/games/record.js';
import { roundOf } from '../../domain/lifecycle.js';
import { Tally } from '../../domain/ratings/tally.js';
import { readGames } from '../../store/games/read.js';
import { explainFailure, latestVerdict } from '../../store/units.js';
import { walkFiles } from '../../store/walk.js';
import { checkModel } from '../models/intact.js';
import type { Model } from '../models/rules/roster.js';
import { leagueLogOf, readLeague, type ZooRun } from './league.js';
import { playersOf } from './plan-match.js';
import type { PairResult } from './rules/entries.js';
import { leagueUnit } from './rules/field.js';
import { matchKeys } from './rules/keys.js';

interface MatchGames {
  tally: Tally;
  skipped: number;
  /** The first thing that could not be read. */
  problem?: string;
}

/** Records how a pair came out, unless that has been done. From then on, its game files are never read again. */
export async function takeInPair(run: ZooRun, pair: string): Promise<void> {
  if (!Object.hasOwn(readLeague(run).playing, pair)) return;
  const result = await resultOf(run, pair);
  await leagueLogOf(run).append(({ playing }) => playing[pair] && { type: 'result', pair, result });
}

async function resultOf(run: ZooRun, pair: string): Promise<PairResult> {
  const keys = matchKeys(pair);
  const players = playersOf(run, keys[0]);
  const outcomes = keys.map((key) => latestVerdict(run, key)?.outcome ?? 'cancelled');
  const unplayed = keys.find((_, side) => outcomes[side] !== 'succeeded');
  for (const model of players) await checkModel(run, model);
  // A file that was only deleted, as old checkpoints often are, cannot have been played as something else.
  const changed = players.find(({ lost }) => lost && (lost !== 'deleted' || unplayed));
  if (changed) return { state: 'void', reason: `${changed.name} was ${changed.lost}` };
  if (outcomes.includes('cancelled')) return { state: 'void', reason: 'cancelled' };

  const round = roundOf(run.journal.events(), leagueUnit);
  if (unplayed) return { state: 'failed', job: unplayed, reason: explainFailure(run, unplayed), round };
  const matches = await Promise.all(keys.map(async (job) => ({ job, ...(await readMatch(run, job)) })));
  const empty = matches.find(({ tally }) => tally.games === 0);
  if (empty) {
    const advice = empty.problem ?? 'Write them to a .pgn, .sgf or .jsonl file there';
    return { state: 'failed', job: empty.job, reason: `left no finished game in \${out}. ${advice}`, round };
  }
  const skipped = matches.reduce((sum, match) => sum + match.skipped, 0);
  return { state: 'played', outcomes: matches.flatMap(({ tally }) => tally.pairs()), skipped };
}

async function readMatch(run: ZooRun, key: string): Promise<MatchGames> {
  const [first, second] = playersOf(run, key);
  const match: MatchGames = { tally: new Tally(), skipped: 0 };
  const files = (await walkFiles(run.jobPath(key, 'out'), ['.'])).filter(isGameFile);
  for (const file of files) {
    const skip = (problem?: string): void => {
      match.skipped++;
      match.problem ??= problem && `${file}: ${problem.replace(/\.$/, '')}`;
    };
    const take = (record: GameRecord): void => {
      if (record.kind !== 'game') return skip(record.kind === 'broken' ? record.problem : undefined);
      // The key says who played. Names in the file matter only if the program swaps sides by itself.
      if (isNameOf(second, record.first) && isNameOf(first, record.second) && !isNameOf(first, record.first))
        match.tally.add(second.name, first.name, record.score);
      else match.tally.add(first.name, second.name, record.score);
    };
    await readGames(run.jobPath(key, 'out', file), take).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      skip(error.message);
    });
  }
  return match;
}

/** A CSV file beside the games is far more often a log. */
function isGameFile(path: string): boolean {
  return ![undefined, 'csv'].includes(formatOfName(path));
}

function isNameOf({ name, stem, path }: Model, written: string | undefined): boolean {
  return [name, stem, path, basename(path)].includes(written ?? '');
}
