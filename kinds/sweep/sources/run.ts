import { trialNumber } from '../../../domain/jobs/keys.js';
import { scoreOf } from '../../../domain/metrics/stats.js';
import type { Leaf } from '../../../domain/search/space/leaves.js';
import { lookUp } from '../../../domain/values.js';
import { partialCurves } from '../curves.js';
import type { SweepRun } from '../plan-trial.js';
import type { Trial, TrialResult } from '../rules/trial.js';
import { readTrials } from '../trials.js';
import type { ResultRow, ResultTable } from './table.js';

/** Another sweep's trials, as they stand now. */
export async function runResults(source: SweepRun, leaves: readonly Leaf[]): Promise<ResultTable> {
  const [{ metric }, trials] = [source.spec, readTrials(source)];
  const curves = await partialCurves(source, trials);
  const rowOf = ({ key, params, result }: Trial, index: number): ResultRow => ({
    number: trialNumber(key),
    state: stateOf(result),
    curve: curves[index],
    params: new Map(
      leaves.flatMap(({ name }) => {
        const value = lookUp(params, name);
        return value === undefined ? [] : [[name, value]];
      }),
    ),
    result(name, goal) {
      if (name === metric?.name && result?.stat) return scoreOf(result.stat, { ...metric, goal: goal ?? metric.goal });
      const holder = [result?.values, result?.atBest, result?.metrics].find((all) => all && Object.hasOwn(all, name));
      return holder?.[name];
    },
  });
  const rows = trials.map(rowOf);
  return {
    unit: 'trial',
    params: leaves.map(({ name }) => name).filter((name) => rows.some(({ params }) => params.has(name))),
    results: [...new Set(trials.flatMap(({ result }) => Object.keys({ ...result?.metrics, ...result?.values })))],
    score: metric && { name: metric.name, goal: metric.goal },
    rows,
  };
}

function stateOf(result: TrialResult | undefined): ResultRow['state'] {
  return result === undefined || result.state === 'cancelled' || result.blameless ? 'unfinished' : result.state;
}
