import { setTimeout as sleep } from 'node:timers/promises';
import type { Measured } from '../domain/metrics/stats.js';
import { handlerOf } from '../kinds/index.js';
import { JobMetrics } from '../metrics/job-metrics.js';
import { lookUp } from '../metrics/lookup.js';
import { byName, statsOf } from '../metrics/measure.js';
import { perRun, type RunFolder } from '../store/run-folder.js';
import { curveOf } from './curve-of.js';
import type { Curve } from './explore/curve.js';
import type { Site } from './site.js';

/** What a job has reported so far. */
export interface Progress extends Measured {
  curves: Map<string, Curve>;
  /** False until the first reading is over. */
  isRead: boolean;
  /** The job has ended, and all that it reported has been read. */
  isFinal: boolean;
}

const mostFollowers = 500;
/** Metrics may have to be picked out of gigabytes of log. A live page shows what it has by then, and the rest later. */
const patienceMs = 150;

/** Each update reads only what the job has written since the last. */
class Follower {
  progress: Progress = { metrics: {}, curves: new Map(), isRead: false, isFinal: false };
  private reader?: JobMetrics;
  private reading?: Promise<void>;
  private attempts = 0;

  constructor(
    private readonly run: RunFolder,
    private readonly key: string,
  ) {}

  update(): Promise<void> {
    return (this.reading ??= this.catchUp().finally(() => {
      this.reading = undefined;
      this.progress.isRead = true;
    }));
  }

  private async catchUp(): Promise<void> {
    const [{ run, key }, metric] = [this, this.run.spec.metric?.name];
    const attempts = run.attempts(key);
    if (this.progress.isFinal && attempts.length === this.attempts) return;
    this.progress.isFinal = false;
    const last = attempts.at(-1);
    const isFinal = last !== undefined && (last.hasExitRecord() || last.verdict() !== undefined);
    this.reader ??= new JobMetrics(handlerOf(run).settingsOf(run, key), { metric, outline: true });
    const reported = await this.reader.read(attempts, isFinal);
    const metrics = statsOf(reported, metric);
    const hasMetric = metric !== undefined && Object.hasOwn(metrics, metric);
    this.progress = {
      metrics,
      reading: hasMetric ? { isExact: lookUp(metric, reported.series).isExact } : undefined,
      curves: new Map([...byName(reported, metric)].map(([name, series]) => [name, curveOf(series)])),
      isRead: true,
      isFinal,
    };
    this.attempts = attempts.length;
    if (isFinal) this.reader = undefined;
  }
}

const followersOf = perRun(() => new Map<string, Follower>());

/** What each group of jobs has reported. A job whose files cannot be read has reported nothing. */
export async function follow(run: RunFolder, groups: readonly string[][], site: Site): Promise<Progress[][]> {
  const known = followersOf(run);
  const followerOf = (key: string): Follower => {
    const follower = known.get(key) ?? new Follower(run, key);
    // The map stays in order of use, so that the longest unused are forgotten.
    known.delete(key);
    known.set(key, follower);
    return follower;
  };
  const followers = groups.map((keys) => keys.map(followerOf));
  for (const key of [...known.keys()].slice(0, -Math.max(mostFollowers, groups.flat().length))) known.delete(key);

  const updates = Promise.allSettled(followers.flat().map((follower) => follower.update()));
  await (site.live ? Promise.race([updates, sleep(patienceMs, undefined, { ref: false })]) : updates);
  return followers.map((group) => group.map(({ progress }) => progress));
}
