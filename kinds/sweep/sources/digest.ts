import { groupBy } from '../../../domain/collections.js';
import { UserError } from '../../../domain/errors.js';
import type { Space } from '../../../domain/search/space/space.js';
import type { SourceSpec } from '../../../domain/spec/learn-from.js';
import type { Metric, SweepSpec } from '../../../domain/spec/sweep.js';
import { plural } from '../../../domain/text.js';
import { judge } from '../rules/objectives.js';
import { isFeasible } from '../rules/trial.js';
import { chooseMetric, resultNamed } from './choose-metric.js';
import { describeRemark } from './describe.js';
import type { Remark, Source, SourcePoint } from './frozen.js';
import type { ResultRow, ResultTable } from './table.js';

/** What one row comes to: a point, or the reason that it gives no result, or both if its failure is worth knowing. */
interface Reading {
  number: number;
  point?: SourcePoint;
  unused?: string;
  caveat?: string;
}

/** What a sweep can learn from a table, and an account of the rest. Throws if that is nothing. */
export function digest(table: ResultTable, source: SourceSpec, spec: SweepSpec, space: Space): Source {
  const shared = space.axes.filter(({ name }) => table.params.includes(name));
  if (shared.length === 0) throw new UserError("has none of this sweep's parameters. Check their names.");
  const metric = chooseMetric(table, source, spec.metric as Metric);
  const others = (spec.metrics ?? []).slice(1).map(({ name }) => [name, resultNamed(table, name)] as const);

  const read = (row: ResultRow): Omit<Reading, 'number'> => {
    if (row.fault !== undefined) return { unused: `with ${row.fault}` };
    if (row.state === 'unfinished') return { unused: 'that did not finish' };
    if (!shared.some(({ name }) => row.params.has(name))) return { unused: 'with no value of any parameter' };
    const params = space.toParams(
      new Map(space.leaves.flatMap((leaf) => (row.params.has(leaf.name) ? [[leaf, row.params.get(leaf.name)!]] : []))),
    );
    const failed = (unused: string): Omit<Reading, 'number'> => ({ point: { params, state: 'failed' }, unused });
    if (row.state === 'failed') return failed('that failed');
    const value = row.result(metric.name, metric.goal);
    if (typeof value !== 'number') return { unused: `with ${value ?? `no ${metric.name}`}` };
    if (!Number.isFinite(value)) return failed(`whose ${metric.name} is not finite`);
    if (breaksConstraint(table, row, spec, params)) return failed('that would break a constraint');
    const values = others.flatMap(([name, own]) => finite(name, own === undefined ? undefined : row.result(own)));
    const point = {
      params,
      state: row.state,
      value,
      curve: metric.name === table.score?.name && metric.goal === table.score.goal ? row.curve : undefined,
      values: values.length > 0 ? Object.fromEntries(values) : undefined,
    };
    return { point, caveat: caveatOn(row, shared) };
  };

  const readings = table.rows.map((row): Reading => ({ number: row.number, ...read(row) }));
  const [unused, caveats] = [remarksOf(readings, 'unused'), remarksOf(readings, 'caveat')];
  const used = readings.filter((reading) => reading.unused === undefined).length;
  if (used === 0) {
    const why = unused.map((remark) => `; ${describeRemark(remark, table.unit)}`).join('');
    throw new UserError(
      `has no result to learn from in its ${plural(readings.length, table.unit)}${why}. Mend it, or choose another source.`,
    );
  }
  const lacks = space.axes.filter((leaf) => !shared.includes(leaf)).map(({ name }) => name);
  return {
    report: { from: source.from, unit: table.unit, metric, rows: readings.length, used, unused, caveats, lacks },
    points: readings.flatMap(({ point }) => point ?? []),
  };
}

function finite(name: string, value: unknown): [string, number][] {
  return Number.isFinite(value) ? [[name, value as number]] : [];
}

function breaksConstraint(
  table: ResultTable,
  row: ResultRow,
  { constraints }: SweepSpec,
  params: SourcePoint['params'],
): boolean {
  if (constraints === undefined) return false;
  const stats = table.results
    .flatMap((name) => finite(name, row.result(name)))
    .map(([name, last]) => [name, { last }] as const);
  return !isFeasible(judge({ stats: Object.fromEntries(stats), atBest: {} }, params, { constraints }));
}

function caveatOn({ params }: ResultRow, leaves: Space['axes']): string | undefined {
  for (const { name, dimension, conditions } of leaves) {
    const value = params.get(name);
    if (value === undefined && conditions.length === 0) return `with no ${name}`;
    if (value !== undefined && dimension.position(value) === undefined)
      return `whose ${name} is outside this sweep's values`;
  }
  return undefined;
}

function remarksOf(readings: readonly Reading[], key: 'unused' | 'caveat'): Remark[] {
  const remarked = readings.filter((reading) => reading[key] !== undefined);
  return groupBy(remarked, (reading) => reading[key]).map((alike) => ({
    reason: alike[0]![key]!,
    count: alike.length,
    first: alike.slice(0, 3).map(({ number }) => number),
  }));
}
