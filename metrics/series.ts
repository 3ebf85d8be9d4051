import { mean } from '../domain/math/statistics.js';
import { meanStat, type Stat } from '../domain/metrics/stats.js';
import type { SourceKind } from './row.js';
import type { Report } from './segment.js';
import type { Run } from './strands.js';

/** One metric of a job, under the name that users know it by. */
export interface Series {
  name: string;
  /** Further names that it answers to. */
  aliases: string[];
  /** The name that was reported, without the folder or split before it. */
  tag: string;
  kind: SourceKind;
  /** With several, it is their mean. */
  runs: Run[];
  /** Runs that report the name too, and do not count. */
  sideRuns: Run[];
}

export function statOf({ runs }: Series): Stat {
  return meanStat(runs.map(statOfRun));
}

export function statOfRun({ segments, summary }: Run): Stat {
  const last = summary ?? segments.at(-1)?.last?.value ?? NaN;
  const finite =
    summary === undefined
      ? segments.flatMap(({ least, most }) => (least && most ? [least.value, most.value] : []))
      : [last].filter(Number.isFinite);
  if (finite.length === 0) return { last };
  return { last, min: finite.reduce((a, b) => Math.min(a, b)), max: finite.reduce((a, b) => Math.max(a, b)) };
}

export function countOf({ segments }: Run): number {
  return segments.reduce((sum, { count }) => sum + count, 0);
}

export function firstOf({ segments }: Run): Report {
  return segments[0]?.first as Report;
}

export function lastOf({ segments }: Run): Report {
  return segments.at(-1)?.last as Report;
}

export function firstValueOf({ runs }: Series): number {
  return mean(runs.map((run) => firstOf(run).value));
}

export function isEcho({ runs }: Series): boolean {
  return runs.every(({ segments }) => segments.every((segment) => segment.isEcho));
}

/**
 * The values that were kept, in order. Of several runs it is the first's: that is whole soonest, and is the same fold in
 * every trial, where a mean would change with each fold that came in.
 */
export function curveOf({ runs: [run] }: Series): Float64Array {
  const parts = run?.segments.flatMap(({ values }) => values?.numbers ?? []) as Float64Array[];
  if (parts.length === 1) return parts[0] as Float64Array;
  const curve = new Float64Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (curve.set(part, at), at + part.length), 0);
  return curve;
}
