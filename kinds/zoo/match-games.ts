import { UserError } from '../../domain/errors.js';
import { formatOfName } from '../../domain/games/format.js';
import type { GameRecord, Players } from '../../domain/games/record.js';
import { Tally } from '../../domain/ratings/tally.js';
import { fingerprintOf } from '../../store/games/digest.js';
import { readGames } from '../../store/games/read.js';
import { walkFiles } from '../../store/walk.js';
import type { Model } from '../models/rules/roster.js';
import { isSwapped, sidesProblem } from './rules/sides.js';

export interface MatchGames {
  /** How many were finished. Those of a model against itself are not in the tally. */
  games: number;
  tally: Tally;
  skipped: number;
  /** The first thing that could not be read. */
  problem?: string;
  /** Why the games cannot be credited to the models, if they cannot. */
  ambiguity?: string;
}

/** Reads what a match between two models left in the folder `out`. */
export async function readMatch(out: string, [first, second]: [Model, Model]): Promise<MatchGames> {
  const match: MatchGames = { games: 0, tally: new Tally(), skipped: 0 };
  const labels = new Map<string, Players>();
  const files = await walkFiles(out, ['.']);
  for (const file of files.filter(isGameFile)) {
    const skip = (problem?: string): void => {
      match.skipped++;
      match.problem ??= problem && `${file}: ${problem.replace(/\.$/, '')}`;
    };
    const take = (record: GameRecord): void => {
      if (record.kind === 'broken') return skip(record.problem);
      const players = { first: record.first, second: record.second, colours: record.colours };
      // An unfinished game may be the only one that shows a change of sides.
      if (record.kind === 'game' || (record.first && record.second)) labels.set(JSON.stringify(players), players);
      if (record.kind === 'unfinished') return skip();
      const [one, other] = isSwapped(players, first, second) ? [second.name, first.name] : [first.name, second.name];
      match.games++;
      if (one !== other) match.tally.add(one, other, record.score, fingerprintOf(record));
    };
    await readGames(`${out}/${file}`, take).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      skip(error.message);
    });
  }
  const unread = files.filter((file) => !isGameFile(file));
  if (unread.length > 0) match.problem ??= `${whereToWrite}. These were not read: ${unread.slice(0, 5).join(', ')}`;
  return {
    ...match,
    ambiguity: first.name === second.name ? undefined : sidesProblem([...labels.values()], first, second),
  };
}

export const whereToWrite = 'Write them to a .pgn, .sgf or .jsonl file there';

/** A table beside the games is far more often a log, or a summary of them. */
function isGameFile(path: string): boolean {
  return ![undefined, 'csv', 'twogtp'].includes(formatOfName(path));
}
