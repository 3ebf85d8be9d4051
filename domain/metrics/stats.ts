import { mean } from '../math/statistics.js';
import type { Row } from './rows.js';

/** What is kept of one metric. `min` and `max` are of its finite values, and absent if it had none. */
export interface Stat {
  last: number;
  min?: number;
  max?: number;
}

export type Stats = Record<string, Stat>;

const mostMetricNames = 2000;

/** Digests any number of reports in bounded memory, and keeps the whole curve of one metric. */
export class MetricsDigest {
  /** The followed metric's finite values, in order. */
  readonly curve: number[] = [];
  private readonly byName = new Map<string, Stat>();

  constructor(private readonly followed?: string) {}

  get isEmpty(): boolean {
    return this.byName.size === 0;
  }

  get stats(): Stats {
    return Object.fromEntries(this.byName);
  }

  add(row: Row): void {
    for (const [name, last] of row) {
      const isFinite = Number.isFinite(last);
      this.merge(name, isFinite ? { last, min: last, max: last } : { last });
      if (isFinite && name === this.followed) this.curve.push(last);
    }
  }

  /** Takes in reports that came after these. */
  append(later: MetricsDigest): void {
    for (const [name, stat] of later.byName) this.merge(name, stat);
    for (const value of later.curve) this.curve.push(value);
  }

  private merge(name: string, { last, min, max }: Stat): void {
    const known = this.byName.get(name);
    if (known === undefined && this.byName.size >= mostMetricNames && name !== this.followed) return;
    if (min === undefined || max === undefined) this.byName.set(name, { ...known, last });
    else this.byName.set(name, { last, min: Math.min(min, known?.min ?? min), max: Math.max(max, known?.max ?? max) });
  }
}

export function lastValues(stats: Stats): Record<string, number> {
  return Object.fromEntries(Object.entries(stats).map(([name, { last }]) => [name, last]));
}

/** Strict JSON holds NaN and the infinities as text. */
export function statsFromJson(written: Stats = {}): Stats {
  const revive = (stat: Stat): unknown =>
    Object.fromEntries(Object.entries(stat).map(([key, value]) => [key, Number(value)]));
  return Object.fromEntries(Object.entries(written).map(([name, stat]) => [name, revive(stat) as Stat]));
}

/** The items of a fan-out count as one job that reported their means. */
export function meanStats(jobs: readonly Stats[]): Stats {
  const names = new Set(jobs.flatMap(Object.keys));
  const meanOf = (name: string): Stat => {
    const stats = jobs.flatMap((job) => (Object.hasOwn(job, name) ? [job[name] as Stat] : []));
    const over = (pick: (stat: Stat) => number | undefined): number =>
      mean(stats.map((stat) => pick(stat) ?? stat.last));
    return { last: over(({ last }) => last), min: over(({ min }) => min), max: over(({ max }) => max) };
  };
  return Object.fromEntries([...names].map((name) => [name, meanOf(name)]));
}
