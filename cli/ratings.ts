import { UserError } from '../domain/errors.js';
import { tallyOf } from '../domain/games/sources.js';
import { checkPrior, defaultPrior, fitRatings } from '../domain/ratings/fit.js';
import { ratingTable } from '../domain/ratings/table.js';
import { importGames } from '../store/games/import.js';
import { answer, say, type JsonOption } from './output.js';
import { describeImport, describeRatings } from './views/ratings.js';

export interface RatingsOptions extends JsonOption {
  advantage: boolean;
  anchor?: string;
  prior?: string;
}

export async function ratings(files: string[], options: RatingsOptions): Promise<void> {
  const prior = Number(options.prior ?? defaultPrior);
  checkPrior(prior);

  const imported = await importGames(files);
  const warnings = describeImport(imported);
  const { sources, skipped, copies, problems } = imported;
  if (sources.length === 0) {
    throw new UserError(['There is no finished game between two named players to rate.', ...warnings].join('\n'));
  }
  for (const warning of warnings) say(warning);

  const fit = fitRatings(tallyOf(sources), { advantage: options.advantage, prior });
  const table = ratingTable(fit, { anchor: options.anchor });
  answer(options, { ...table, skipped, copies, problems }, () => describeRatings(table));
}
