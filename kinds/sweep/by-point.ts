import { groupBy } from '../../domain/collections.js';
import { mean, standardDeviation } from '../../domain/math/statistics.js';
import { isSeedName } from '../../domain/search/edges.js';
import { valueKey } from '../../domain/search/space/value-key.js';
import { flatten, type Params } from '../../domain/values.js';
import { columnsOf, type Cells, type PrintedCells, type Table } from '../table.js';
import { trialTable, type ExportRow } from './export.js';
import type { SweepRun } from './plan-trial.js';
import { rankingOf, rankPoints } from './rules/ranking.js';
import type { Trial } from './rules/trial.js';
import { readTrials } from './trials.js';

interface Spread {
  mean: number;
  sd: number | null;
}

interface PointRow {
  params: Params;
  /** How many seeds completed, and their trials. A confirmed point counts its new seeds alone. */
  n: number;
  trials: string[];
  confirmed?: boolean;
  /** In a sweep with `constraints`, whether all those seeds kept them. */
  feasible?: boolean;
  /** The mean of the sweep's own metric, and its standard deviation. */
  value: number | null;
  sd: number | null;
  metrics: Record<string, Spread>;
}

/** A row for each setting, best first. A parameter that is called a seed is no part of a setting. */
export async function pointTable(run: SweepRun): Promise<Table> {
  const measured = new Map(((await trialTable(run)).data as ExportRow[]).map((row) => [row.trial, row]));
  const rows = inOrder(
    run,
    groupBy(
      readTrials(run).filter(({ isUnknown }) => !isUnknown),
      ({ params }) => valueKey(settingOf(params)),
    ),
  ).map((trials) =>
    rowOf(
      run,
      trials.map(({ key }) => measured.get(key) as ExportRow),
    ),
  );
  const names = [...new Set([run.spec.metric?.name ?? [], rows.flatMap(({ metrics }) => Object.keys(metrics))].flat())];
  const varies = (name: string): boolean =>
    new Set(rows.map(({ params }) => valueKey(params[name] ?? null))).size > 1 || rows.length === 1;
  const shown = new Set([...new Set(rows.flatMap(({ params }) => Object.keys(params)))].filter(varies));
  const first = ({ params, n, feasible }: PointRow, only?: Set<string>): Cells => [
    ...columnsOf(
      'params',
      Object.entries(params).filter(([name]) => only?.has(name) ?? true),
      ['n', 'feasible', ...names],
    ),
    ...(run.spec.constraints ? [['feasible', feasible] satisfies Cells[number]] : []),
    ['n', BigInt(n)],
  ];
  return {
    data: rows,
    rows: rows.map((row) => [
      ...first(row),
      ...names.flatMap((name): Cells => [
        [`${name}.mean`, row.metrics[name]?.mean],
        [`${name}.sd`, row.metrics[name]?.sd ?? undefined],
      ]),
    ]),
    firstColumns: [
      ...new Set(
        rows.flatMap((row) =>
          first(row)
            .slice(0, -1)
            .map(([column]) => column),
        ),
      ),
    ],
    printed: rows.map((row) => [
      ...first(row, shown),
      ...names.map((name): PrintedCells[number] => [name, row.metrics[name]?.mean, row.metrics[name]?.sd ?? undefined]),
    ]),
  };
}

function settingOf(params: Params): Params {
  return Object.fromEntries(flatten(params).filter(([name]) => !isSeedName(name)));
}

function inOrder(run: SweepRun, settings: Trial[][]): Trial[][] {
  const ranking = rankingOf(run.spec);
  if (ranking === undefined) return settings;
  const repeats = settings.reduce(
    (most, trials) => Math.max(most, trials.filter(({ confirms }) => !confirms).length),
    1,
  );
  const asPoints = settings.flatMap((trials, point) => trials.map((trial) => ({ ...trial, point })));
  const hasSeedParameter = asPoints.some(({ params }) => flatten(params).some(([name]) => isSeedName(name)));
  const ranked = rankPoints(asPoints, hasSeedParameter ? { ...ranking, repeats } : ranking).map(
    ({ trials }) => trials[0]?.point as number,
  );
  return [...new Set([...ranked, ...settings.keys()])].map((point) => settings[point] as Trial[]);
}

function rowOf({ spec: { metric, constraints } }: SweepRun, all: readonly ExportRow[]): PointRow {
  const completed = all.filter(
    ({ state, value }) => state === 'completed' && (metric === undefined || Number.isFinite(value)),
  );
  const confirmed = completed.some(({ confirms }) => confirms) || undefined;
  const seeds = completed.filter(({ confirms }) => confirms === confirmed);
  // As in the export of trials, each metric is what it was at the scoring step.
  const reports = seeds.map((row) =>
    metric ? { ...row.atBest, ...row.values, [metric.name]: row.value as number } : row.metrics,
  );
  const spreadOf = (name: string): [string, Spread] => {
    const values = reports.flatMap((report) => (Object.hasOwn(report, name) ? (report[name] as number) : []));
    return [name, { mean: mean(values), sd: standardDeviation(values) ?? null }];
  };
  const metrics = Object.fromEntries([...new Set(reports.flatMap(Object.keys))].map(spreadOf));
  const { mean: value = null, sd = null } = (metric && metrics[metric.name]) ?? {};
  return {
    params: settingOf(all[0]?.params ?? {}),
    n: seeds.length,
    trials: seeds.map(({ trial }) => trial),
    confirmed,
    feasible: constraints && completed.length > 0 ? completed.every(({ feasible }) => feasible) : undefined,
    value,
    sd,
    metrics,
  };
}
