import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { glob } from 'tinyglobby';
import type { MetricsDecoder } from '../../domain/metrics/decoder.js';
import { decoderFor, isEventFile, jsonDecoder, printedDecoder } from '../../domain/metrics/formats.js';
import { MetricsDigest } from '../../domain/metrics/stats.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import { naturalOrder } from '../../domain/text.js';
import type { AttemptFiles } from '../../store/attempt.js';
import { GrowingFile } from './growing-file.js';

/** One file's reports so far. */
class Source {
  private digest: MetricsDigest;
  private decoder: MetricsDecoder;
  private readonly file: GrowingFile;

  constructor(
    path: string,
    private readonly newDecoder: () => MetricsDecoder,
    private readonly followed?: string,
  ) {
    this.file = new GrowingFile(path);
    this.decoder = newDecoder();
    this.digest = new MetricsDigest(followed);
  }

  async update(isFinal: boolean): Promise<MetricsDigest> {
    const restart = (): void => {
      [this.decoder, this.digest] = [this.newDecoder(), new MetricsDigest(this.followed)];
    };
    for await (const chunk of this.file.read(restart)) for (const row of this.decoder.push(chunk)) this.digest.add(row);
    const digest = new MetricsDigest(this.followed);
    digest.append(this.digest);
    if (isFinal) for (const row of this.decoder.end()) digest.add(row);
    return digest;
  }
}

/** Follows what one job reports. Each read takes in only what has been written since the last. */
export class JobMetrics {
  private readonly sources = new Map<string, Source>();

  constructor(
    private readonly settings: JobSettings,
    private readonly followed?: string,
  ) {}

  /** `isFinal` says that the last of the job's `attempts` has ended, so a last line without a line break is whole. */
  async read(attempts: readonly AttemptFiles[], isFinal: boolean): Promise<MetricsDigest> {
    // A resumable job goes on where it was. Any other starts again, and what it reported before no longer counts.
    const counted = this.settings.resumable ? attempts : attempts.slice(-1);
    const total = new MetricsDigest(this.followed);
    const take = async (path: string, newDecoder: () => MetricsDecoder): Promise<void> => {
      if (!this.sources.has(path)) this.sources.set(path, new Source(path, newDecoder, this.followed));
      total.append(await (this.sources.get(path) as Source).update(isFinal));
    };
    for (const files of counted) await take(files.metrics, jsonDecoder);
    const named = await this.namedFiles(attempts[0]?.out);
    for (const path of writtenSince(counted[0], named, isFinal)) await take(path, () => decoderFor(basename(path)));
    if (total.isEmpty) for (const files of counted) await take(files.log, printedDecoder);
    return total;
  }

  /** `metrics_from` is a file, a pattern, or a folder of TensorBoard's events or Lightning's logs. */
  private async namedFiles(out: string | undefined): Promise<string[]> {
    const { metricsFrom } = this.settings;
    if (metricsFrom === undefined || out === undefined) return [];
    const path = join(out, metricsFrom);
    if (!existsSync(path)) return (await glob(metricsFrom, { cwd: out, absolute: true })).sort(naturalOrder);
    if (!statSync(path).isDirectory()) return [path];
    const files = await glob('**', { cwd: path, absolute: true });
    const events = files.filter((file) => isEventFile(basename(file)));
    return (events.length > 0 ? events : files.filter((file) => /\.(csv|jsonl)$/.test(file))).sort(naturalOrder);
  }
}

/** All attempts share one folder. Earlier ones' files count only if this one has ended with none of its own. */
function writtenSince(first: AttemptFiles | undefined, paths: string[], isFinal: boolean): string[] {
  if (first === undefined || first.attempt === 1) return paths;
  const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const fresh = paths.filter((path) => changedAt(path) >= changedAt(first.script));
  return fresh.length === 0 && isFinal ? paths : fresh;
}
