import type { Spec } from '../domain/spec/index.js';
import type { CommonSummary } from '../kinds/kind.js';
import type { RunFolder } from '../store/run-folder.js';
import { formatNumber } from './format.js';
import type { Content } from './html.js';
import type { Action, Site } from './site.js';

/** How one kind of run is drawn. */
export interface KindPages<S extends Spec = Spec, Summary = object> {
  glance(summary: CommonSummary & Summary): Glance;
  panels(run: RunFolder<S>, summary: CommonSummary & Summary, site: Site): Content | Promise<Content>;
  notices?(summary: CommonSummary & Summary, site: Site): Content;
  /** The run's own page has its jobs' logs. If it has the `whole` of them, they need no pages of their own. */
  showsJobs?: 'logs' | 'whole';
  /** A quicker answer than planning a retry gives. */
  hasWorkToRetry?(summary: Summary): boolean;
  /** Finds a trial or the like by its key. What is read for one serves the others. */
  units?(run: RunFolder<S>): (key: string) => Unit | undefined;
  /** The jobs whose reports are the curves of a trial or the like. Default: the job of that key. */
  reportingJobs?(run: RunFolder<S>, key: string): string[];
  /** The keys that a report has pages for, the most telling first. */
  keysWorthPages?(run: RunFolder<S>, most: number): string[];
}

/** A run in one row. */
export interface Glance {
  /** From 0 to 1, if it can be told. */
  share?: number;
  progress: string;
  best?: string;
  /** How many of its trials, pairs or jobs have failed. */
  failures: number;
}

/** Jobs that have one page and one result between them. */
export interface Unit {
  state: string;
  reason: string | null;
  /** In the order in which they run. */
  jobs: string[];
  actions: Action[];
  panels(site: Site): Promise<Content>;
}

/** Counters and timings, which say nothing of how good a result is. */
const bookkeeping = /^_|(^|_)(steps?|epochs?|updates?|iterations?|seconds|time|lr)(_|$)/;

/** With no metric to rank by, the last one that was reported stands for the result. */
export function lastMetric(metrics: Record<string, number> = {}): string | undefined {
  const [name, value = NaN] = Object.entries(metrics).findLast(([name]) => !bookkeeping.test(name)) ?? [];
  return name && `${name} ${formatNumber(value)}`;
}

/** Puts the goals first, and counters and timings last. `first` are those to chart until the reader chooses. */
export function tellingFirst(
  reported: readonly string[],
  goals: readonly (string | undefined)[],
  most: number,
): { names: string[]; first: string[] } {
  const named = goals.filter((goal) => goal !== undefined);
  const telling = [...new Set([...named, ...reported.filter((name) => !bookkeeping.test(name))])];
  const names = reported.length === 0 ? [] : [...new Set([...telling, ...reported])];
  return { names, first: (telling.length > 0 ? telling : names).slice(0, Math.max(most, named.length)) };
}
