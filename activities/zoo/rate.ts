import { checkPlayerCount, type Fit } from '../../domain/ratings/fit.js';
import { perRun } from '../../store/run-folder.js';
import { readImports } from '../../store/zoo/imports.js';
import { readLeague, type ZooRun } from '../../store/zoo/league.js';
import { ratingQuestion, saveRatings } from '../../store/zoo/ratings.js';
import { Serial } from '../serial.js';
import { Thread } from '../thread.js';
import type { tasks } from './league-thread.js';

/** A thousand models take seconds to rate, and to pair. */
export const leagueThread = new Thread<typeof tasks>(new URL('./league-thread.js', import.meta.url));

const latestOf = perRun((): { fits: Serial; of?: string; fit?: Fit } => ({ fits: new Serial() }));

/** The fit of all games so far. If there are new ones, it refits from the last table and stores the next. */
export function rateModels(run: ZooRun): Promise<Fit> {
  const latest = latestOf(run);
  return latest.fits.run(async () => {
    const games = `${readLeague(run).tally.games} ${readImports(run)?.fingerprint}`;
    if (latest.fit && latest.of === games) return latest.fit;
    const question = ratingQuestion(run);
    // The thread would throw this too, but could not say that only the user can mend it.
    checkPlayerCount(new Set(question.pairs.flatMap(({ first, second }) => [first, second])).size);
    const { fit, table } = await leagueThread.ask('rate', question);
    saveRatings(run, table);
    Object.assign(latest, { of: games, fit });
    return fit;
  });
}
