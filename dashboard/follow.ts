import { setTimeout as sleep } from 'node:timers/promises';
import { perRun, type RunFolder } from '../store/run-folder.js';
import type { Site } from './site.js';

/** What a trial or job has reported so far. */
export interface Reported {
  /** The curve of a sweep's metric. Reports count from 1. */
  points: [report: number, value: number][];
  metrics: Record<string, number>;
}

/** Each call reads only what has been written since the last. */
type Read = () => Promise<{ metrics: Record<string, number>; curve?: Float64Array }>;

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
    const { curve = [], metrics } = await (this.read ??= open())();
    this.reported = { points: thinned(curve), metrics };
    this.readUpTo = endedAt;
    if (endedAt !== undefined) this.read = undefined;
  }
}

/** The finite ones among evenly spaced reports, and the last. */
function thinned(curve: ArrayLike<number>): Reported['points'] {
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(curve.length / mostPoints)));
  const places = Array.from({ length: Math.ceil(curve.length / stride) }, (_, index) => index * stride);
  return [...new Set([...places, curve.length - 1])]
    .map((place): [number, number] => [place + 1, curve[place] ?? NaN])
    .filter(([, value]) => Number.isFinite(value));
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
