import { rmSync } from 'node:fs';
import { amends, type Amendment } from '../../domain/lifecycle.js';
import type { Consequences } from '../kind.js';
import { checkLeadIsKept, mayGoOn } from '../models/amend.js';
import { readField, readLeague, type ZooRun } from './league.js';

export function amendZoo(before: ZooRun, after: ZooRun, event: Amendment): Consequences {
  checkLeadIsKept(event);
  const { pairsLeft, failure } = readField(after);
  const isRefitted = amends(event, 'ratings');
  return {
    effects: [
      `It keeps its ${readLeague(before).tally.games} games${isRefitted ? ', and fits the ratings to them again' : ''}.`,
      ...(amends(event, 'models') ? ['The models that it has found stay in the league.'] : []),
      ...(amends(event, 'gate') ? ["The gate's earlier rulings stand."] : []),
    ],
    goesOn: pairsLeft > 0 && failure === undefined && mayGoOn(before, event, 'max_games'),
    prepare() {
      if (isRefitted) rmSync(before.path('cache', 'ratings.json'), { force: true });
    },
  };
}
