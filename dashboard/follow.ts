import { setTimeout as sleep } from 'node:timers/promises';
import { lastValues, type MetricsDigest } from '../domain/metrics/stats.js';
import { perRun, type RunFolder } from '../store/run-folder.js';
import { everyNth } from './charts/scales.js';
import type { Site } from './site.js';

/** What a trial or job has reported so far. */
export interface Reported {
  /** The curve of a sweep's metric. Reports count from 1. */
  points: [report: number, value: number][];
  metrics: Record<string, number>;
}

/** Each call reads only what has been written since the last. */
type Read = () => Promise<Pick<MetricsDigest, 'stats' | 'curve'>>;

export interface Reporter {
  key: string;
  endedAt?: number;
  open: () => Read;
}

const mostPoints = 150;
const mostFollowers = 500;
/** Metrics may have to be picked out of gigabytes of log. A live page shows what it has by then, and the rest later. */
const patienceMs = 150;

class Follower {
  reported: Reported = { points: [], metrics: {} };
  private read?: Read;
  private reading?: Promise<void>;
  /** When the reporter ended, once all that it reported has been read. */
  private readUpTo?: number;

  update(reporter: Reporter): Promise<void> {
    if (reporter.endedAt !== undefined && reporter.endedAt === this.readUpTo) return Promise.resolve();
    return (this.reading ??= this.catchUp(reporter).finally(() => (this.reading = undefined)));
  }

  private async catchUp({ open, endedAt }: Reporter): Promise<void> {
    const { curve, stats } = await (this.read ??= open())();
    const all = curve.map((value, index): [number, number] => [index + 1, value]);
    const points = [...everyNth(all.slice(0, -1), mostPoints), ...all.slice(-1)];
    this.reported = { points, metrics: lastValues(stats) };
    this.readUpTo = endedAt;
    if (endedAt !== undefined) this.read = undefined;
  }
}

const followersOf = perRun(() => new Map<string, Follower>());

/** Adds what each has reported, which is nothing if its files cannot be read. */
export async function withReports<T extends Reporter>(
  run: RunFolder,
  reporters: readonly T[],
  site: Site,
): Promise<(T & Reported)[]> {
  const followers = followersOf(run);
  const wanted = reporters.map((reporter) => ({ reporter, follower: followers.get(reporter.key) ?? new Follower() }));
  if (followers.size > mostFollowers) followers.clear();
  for (const { reporter, follower } of wanted) followers.set(reporter.key, follower);

  const updates = Promise.allSettled(wanted.map(({ reporter, follower }) => follower.update(reporter)));
  await (site.live ? Promise.race([updates, sleep(patienceMs, undefined, { ref: false })]) : updates);
  return wanted.map(({ reporter, follower }) => ({ ...reporter, ...follower.reported }));
}
