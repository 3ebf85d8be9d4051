import pLimit, { type LimitFunction } from 'p-limit';
import { checkPlayerCount, type Fit } from '../../domain/ratings/fit.js';
import { perRun } from '../../store/run-folder.js';
import { readRoster } from '../models/roster.js';
import { inThread } from '../thread.js';
import { readImports } from './imports.js';
import type * as tasks from './league-thread.js';
import { readLeague, type ZooRun } from './league.js';
import { ratingQuestion, saveRatings } from './ratings.js';

/** A thousand models take seconds to rate, and to pair. */
export const askLeagueThread = inThread<typeof tasks>(new URL('./league-thread.js', import.meta.url));

const latestOf = perRun((): { fits: LimitFunction; of?: string; fit?: Fit } => ({ fits: pLimit(1) }));

/** The fit of all games so far. If there are new ones, it refits from the last table and stores the next. */
export function rateModels(run: ZooRun): Promise<Fit> {
  const latest = latestOf(run);
  return latest.fits(async () => {
    const imports = readImports(run);
    // A new model may be a player of the imported games.
    const games = `${readLeague(run).tally.games} ${imports?.fingerprint} ${imports && readRoster(run).models.length}`;
    if (latest.fit && latest.of === games) return latest.fit;
    const question = ratingQuestion(run);
    // The thread would throw this too, but could not say that only the user can mend it.
    checkPlayerCount(new Set(question.pairs.flatMap(({ first, second }) => [first, second])).size);
    const { fit, table } = await askLeagueThread('rate', question);
    saveRatings(run, table);
    Object.assign(latest, { of: games, fit });
    return fit;
  });
}
