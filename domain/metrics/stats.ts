import { mean } from '../math/statistics.js';

/** What is kept of one metric. `min` and `max` are of its finite values, and absent if it had none. */
export interface Stat {
  last: number;
  min?: number;
  max?: number;
}

export type Stats = Record<string, Stat>;

export interface Scoring {
  goal: 'minimize' | 'maximize';
  summary: 'best' | 'last';
}

/** What a sweep's metric came to in one job. */
export interface Reading {
  /** False if only the end of a series' name is the metric's. */
  isExact: boolean;
  /** Of the report that scored. */
  step?: number;
  /** Every metric at that step. */
  atBest?: Record<string, number>;
  /** How it was read, where the user might think otherwise. */
  warnings?: string[];
  /** The name could mean several series, as it will in every trial. */
  ambiguity?: string;
  /** Its series could not be read for certain. */
  flaw?: string;
}

/** What is kept of all that a job reported. */
export interface Measured {
  metrics: Stats;
  reading?: Reading;
  warnings?: string[];
}

/** The best finite value or the last one. With no finite value, the best is the last, so that NaN is not hidden. */
export function scoreOf(stat: Stat, { goal, summary }: Scoring): number {
  return summary === 'last' ? stat.last : ((goal === 'maximize' ? stat.max : stat.min) ?? stat.last);
}

export function lastValues(stats: Stats): Record<string, number> {
  return Object.fromEntries(Object.entries(stats).map(([name, { last }]) => [name, last]));
}

/** Strict JSON holds NaN and the infinities as text. */
export function measuredFromJson({ metrics = {}, reading }: Partial<Measured>): Measured {
  const revive = <T extends object>(numbers: T): T =>
    Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, Number(value)])) as T;
  return {
    metrics: Object.fromEntries(Object.entries(metrics).map(([name, stat]) => [name, revive(stat)])),
    reading: reading?.atBest ? { ...reading, atBest: revive(reading.atBest) } : reading,
  };
}

export function meanStat(stats: readonly Stat[]): Stat {
  if (stats.length === 1) return stats[0] as Stat;
  const over = (pick: (stat: Stat) => number | undefined): number => mean(stats.map((stat) => pick(stat) ?? stat.last));
  return { last: over(({ last }) => last), min: over(({ min }) => min), max: over(({ max }) => max) };
}

/** The items of a fan-out count as one job that reported their means. */
export function meanByName<T>(jobs: readonly Record<string, T>[], meanOf: (all: T[]) => T): Record<string, T> {
  const names = new Set(jobs.flatMap(Object.keys));
  const allOf = (name: string): T[] => jobs.flatMap((job) => (Object.hasOwn(job, name) ? [job[name] as T] : []));
  return Object.fromEntries([...names].map((name) => [name, meanOf(allOf(name))]));
}

const mostWarnings = 10;

export function distinctWarnings(all: readonly ({ warnings?: readonly string[] } | undefined)[]): string[] {
  return [...new Set(all.flatMap((one) => one?.warnings ?? []))].slice(0, mostWarnings);
}
