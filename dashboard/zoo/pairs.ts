import { Tally } from '../../domain/ratings/tally.js';
import { leagueLogOf, type ZooRun } from '../../kinds/zoo/league.js';
import type { Cause, Fixture, PairResult } from '../../kinds/zoo/rules/entries.js';
import { pairKey } from '../../kinds/zoo/rules/keys.js';
import type { Html } from '../html.js';
import { empty, panel } from '../parts/blocks.js';
import type { Cell } from '../parts/table-data.js';
import { sortableTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { formatOutcomes } from './charts.js';

interface PairRow extends Fixture {
  key: string;
  result?: PairResult;
}

const mostPairs = 100;
const causes: Record<Cause, string> = {
  request: 'asked for',
  newcomer: 'new model',
  gate: 'gate',
  refill: 'ratings',
  check: 'failures',
};
const columns = ['Pair', 'State', 'Model', 'Against', 'Won, drawn, lost', 'Why', 'Reason'].map((name) => ({ name }));

export function pairsPanel(run: ZooRun, site: Site): Html {
  const row = ({ key, models: [model, against], cause, result }: PairRow): Cell[] => [
    { text: key, href: run.jobKeys(key).length > 0 ? site.jobUrl(run.name, key) : undefined },
    { text: result?.state ?? 'playing', isState: true },
    model,
    against,
    result?.state === 'played' ? formatOutcomes(new Tally(result.outcomes).between(model, against)) : '',
    causes[cause],
    result === undefined || result.state === 'played' ? '' : result.reason,
  ];
  const rows = latestPairs(run).map(row);
  return panel('Latest pairs', rows.length > 0 ? sortableTable(columns, rows, 'gate') : empty('No pair has begun.'), {
    note: 'A pair is two matches, with sides swapped',
  });
}

/** Pairs are numbered as they start, so their keys are counted down from the last. */
function latestPairs(run: ZooRun): PairRow[] {
  const [entries, results, rows] = [leagueLogOf(run), new Map<string, PairResult>(), [] as PairRow[]];
  const { started } = entries.state().counts;
  for (const entry of entries.newestFirst()) {
    if (entry.type === 'result') results.set(entry.pair, entry.result);
    for (const fixture of entry.type === 'start' ? entry.fixtures.toReversed() : []) {
      const key = pairKey(started - rows.length);
      if (rows.push({ ...fixture, key, result: results.get(key) }) === mostPairs) return rows;
    }
  }
  return rows;
}
