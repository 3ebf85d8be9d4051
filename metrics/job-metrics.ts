import { statSync } from 'node:fs';
import type { Verdict } from '../domain/jobs/verdict.js';
import type { JobSettings } from '../domain/spec/job-settings.js';
import type { AttemptFiles, MetricFiles } from '../store/attempt.js';
import type { MetricsFile, ReadOptions } from './file-reader.js';
import { findFiles, placeOf } from './named-files.js';
import { MetricsReader, type Reported } from './reader.js';

/** Follows what one job reports. Each read takes in only what has been written since the last. */
export class JobMetrics {
  private readonly reader: MetricsReader;

  constructor(
    private readonly settings: JobSettings,
    options: ReadOptions = {},
    /** In place of the files that the job was launched to write. */
    private readonly named?: MetricFiles[],
  ) {
    this.reader = new MetricsReader({ ...options, patterns: settings.metricsPatterns });
  }

  /** `isFinal` says that the last of the job's `attempts` has ended. */
  async read(attempts: readonly AttemptFiles[], isFinal: boolean): Promise<Reported> {
    const counted = this.countedOf(attempts);
    const own = counted.flatMap(({ metrics, log, attempt }): MetricsFile[] => [
      { path: metrics, kind: 'metrics', format: 'json', attempt },
      { path: log, kind: 'log', format: 'printed', attempt },
    ]);
    const files = [...own, ...(await this.namedFiles(counted, isFinal))].sort((a, b) => a.attempt - b.attempt);
    return this.reader.read(files, ({ attempt, kind }) => isFinal || (kind !== 'file' && attempt < attempts.length));
  }

  /** A job that was resumed goes on where it was. Any other starts again, and what it reported before no longer counts. */
  private countedOf(attempts: readonly AttemptFiles[]): readonly AttemptFiles[] {
    if (this.settings.resumable)
      return attempts.slice(
        Math.max(
          0,
          attempts.findLastIndex((one) => one.attempt > 1 && one.note('launch')?.afresh),
        ),
      );
    const isContinued = ({ requeued, withdrawn }: Partial<Verdict> = {}): boolean => Boolean(requeued ?? withdrawn);
    return attempts.slice(attempts.slice(0, -1).findLastIndex((attempt) => !isContinued(attempt.verdict())) + 1);
  }

  private async namedFiles(counted: readonly AttemptFiles[], isFinal: boolean): Promise<MetricsFile[]> {
    const [first, last, { metricsFrom }] = [counted[0], counted.at(-1), this.settings];
    if (first === undefined || last === undefined || metricsFrom.length === 0) return [];
    const named = this.named ?? last.note('metrics_from') ?? metricsFrom.map((path) => ({ path, pattern: path }));
    const found = await Promise.all(named.map((files) => findFiles(files, last.out)));
    // Outside the run's folder, an older file is another run's.
    const since = metricsFrom.map((path) => (path.startsWith('${spec_dir}') ? changedAt(first.script) : 0));
    const paths = [
      ...new Set(found.flatMap((some, index) => some.filter((path) => changedAt(path) >= (since[index] ?? 0)))),
    ];

    // All attempts share one folder, so only a file's time tells whose it is.
    const starts = counted.map(({ script, attempt }) => ({ attempt, at: attempt === 1 ? 0 : changedAt(script) }));
    const files = paths.map((path): MetricsFile => {
      const attempt = starts.findLast(({ at }) => at <= changedAt(path))?.attempt ?? 0;
      return { path, kind: 'file', place: placeOf(path), attempt, resumptions: Math.max(0, attempt - first.attempt) };
    });
    const fresh = files.filter(({ attempt }) => attempt > 0);
    return fresh.length === 0 && isFinal ? files : fresh;
  }
}

function changedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
