import { Tally } from '../../domain/ratings/tally.js';
import { leagueLogOf, type ZooRun } from '../../kinds/zoo/league.js';
import type { Cause, Fixture, PairResult } from '../../kinds/zoo/rules/entries.js';
import { pairKey } from '../../kinds/zoo/rules/keys.js';
import { perRun } from '../../store/run-folder.js';
import type { Cell } from '../explore/rows.js';
import type { Html } from '../html.js';
import { empty, panel } from '../parts/blocks.js';
import { outcomeCells, sortableTable } from '../parts/table.js';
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

/** The latest pairs, and every one that failed. */
export function pairsPanel(run: ZooRun, site: Site): Html {
  const row = ({ key, models: [model, against], cause, result }: PairRow): Cell[] => {
    const logUrl = (): string => site.logUrl(run.name, result?.state === 'failed' ? result.job : key);
    const [state, reason] = outcomeCells(
      result?.state ?? 'playing',
      result?.state === 'played' ? '' : result?.reason,
      logUrl,
    );
    const score = result?.state === 'played' ? formatOutcomes(new Tally(result.outcomes).between(model, against)) : '';
    const href = run.jobKeys(key).length > 0 ? site.jobUrl(run.name, key) : undefined;
    return [{ text: key, href }, state, model, against, score, causes[cause], reason];
  };
  const latest = take(pairsNewestFirst(run), mostPairs, () => true);
  const older = failedPairs(run).filter(({ key }) => !latest.some((pair) => pair.key === key));
  const rows = [...latest, ...older].map(row);
  const table = rows.length > 0 ? sortableTable({ columns, rows }, { example: 'failed' }) : empty('No pair has begun.');
  return panel('Latest pairs', table, {
    note: `A pair is two matches, with sides swapped${older.length > 0 ? '. Every older pair that failed is here too' : ''}`,
    isMain: true,
  });
}

const knownFailures = perRun((): { pairs: PairRow[] } => ({ pairs: [] }));

/** They may lie far back, so they are looked for only when there is a new one, and only as far as that. */
function failedPairs(run: ZooRun): PairRow[] {
  const [known, { failed }] = [knownFailures(run), leagueLogOf(run).state().counts];
  const keys = new Set(known.pairs.map(({ key }) => key));
  const isNew = ({ key, result }: PairRow): boolean => result?.state === 'failed' && !keys.has(key);
  return (known.pairs = [...take(pairsNewestFirst(run), failed - keys.size, isNew), ...known.pairs]);
}

function take<T>(items: Iterable<T>, most: number, isWanted: (item: T) => boolean): T[] {
  const taken: T[] = [];
  if (most > 0) for (const item of items) if (isWanted(item) && taken.push(item) === most) break;
  return taken;
}

/** Pairs are numbered as they start, so their keys are counted down from the last. */
function* pairsNewestFirst(run: ZooRun): Generator<PairRow> {
  const [entries, results] = [leagueLogOf(run), new Map<string, PairResult>()];
  let number = entries.state().counts.started;
  for (const entry of entries.newestFirst()) {
    if (entry.type === 'result') results.set(entry.pair, entry.result);
    for (const fixture of entry.type === 'start' ? entry.fixtures.toReversed() : []) {
      const key = pairKey(number--);
      yield { ...fixture, key, result: results.get(key) };
    }
  }
}
