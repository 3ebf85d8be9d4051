import { basename } from 'node:path';
import { decoders, formatByContent, formatByName, type Format } from './decoders/formats.js';
import type { PrintedOptions } from './decoders/printed/index.js';
import { GrowingFile } from './growing-file.js';
import { couldMean } from './lookup.js';
import { Outline } from './outline.js';
import type { Decoder, Entry, Notes, Row, SourceKind } from './row.js';
import { Floats, progressOf, Segment, type Report } from './segment.js';

/** A file that holds reports. */
export interface MetricsFile {
  path: string;
  kind: SourceKind;
  /** Told from its name or its first lines, if absent. */
  format?: Format;
  place?: string;
  attempt: number;
  /** How often the job was resumed while it wrote to this one file. */
  resumptions?: number;
}

export interface ReadOptions extends PrintedOptions {
  /** The sweep's metric. It is read even past the limit on names. */
  metric?: string;
  /** Keep the metric's values, each as this makes it. */
  curve?: (value: number) => number;
  /** Keep every value and step. */
  history?: boolean;
  /** Keep enough of every series to draw it. */
  outline?: boolean;
}

const mostNames = 2000;
const mostSegments = 100_000;
const headBytes = 4096;

/** Follows one file. Each update takes in only what has been written since the last. */
export class FileReader {
  private growing: GrowingFile;
  private contents: Contents;
  private format?: Format;
  private readonly cutoffs = new Map<string, number>();

  constructor(
    readonly file: MetricsFile,
    private readonly options: ReadOptions,
  ) {
    this.growing = new GrowingFile(file.path);
    this.contents = new Contents(file, options, this.cutoffs);
  }

  get segments(): readonly Segment[] {
    return this.contents.segments;
  }

  get notes(): readonly Notes[] {
    return [...this.contents.notes.values()];
  }

  /** `isFinal` says that its writer has ended, so a last line without a line break is whole. */
  async update(isFinal: boolean): Promise<void> {
    const format = this.findFormat();
    if (format !== this.format || (this.contents.hasEnded && this.growing.hasChanged())) this.startAgain();
    this.format = format;
    const onRestart = (): void => void (this.contents = new Contents(this.file, this.options, this.cutoffs));
    for await (const chunk of this.growing.read(onRestart)) this.contents.push(chunk, format);
    if (isFinal) this.contents.end();
  }

  /** Has the next update leave out the segment's reports from `progress` on. */
  cut({ id }: Segment, progress: number): void {
    this.cutoffs.set(id, progress);
    this.startAgain();
  }

  /** Reads the file once more, and shows `visit` each report with the id of its segment. */
  async replay(visit: (id: string, report: Report) => void): Promise<void> {
    const { metric, patterns, settings } = this.options;
    const contents = new Contents(this.file, { metric, patterns, settings }, this.cutoffs, visit);
    for await (const chunk of new GrowingFile(this.file.path).read(() => undefined))
      contents.push(chunk, this.format as Format);
    if (this.contents.hasEnded) contents.end();
  }

  private findFormat(): Format {
    const known = this.file.format ?? formatByName(basename(this.file.path));
    if (known !== undefined) return known;
    return this.format && this.growing.offset > headBytes ? this.format : formatByContent(this.growing.head(headBytes));
  }

  private startAgain(): void {
    this.growing = new GrowingFile(this.file.path);
    this.contents = new Contents(this.file, this.options, this.cutoffs);
  }
}

/** The segments that a file's rows add up to. */
class Contents {
  readonly segments: Segment[] = [];
  /** Each once, in the order of their last coming. */
  readonly notes = new Map<string, Notes>();
  hasEnded = false;
  private decoder?: Decoder;
  private rows = 0;
  private readonly names = new Set<string>();
  private readonly current = new Map<string, { segment: Segment; restarts: number }>();

  constructor(
    private readonly file: MetricsFile,
    private readonly options: ReadOptions,
    private readonly cutoffs: ReadonlyMap<string, number>,
    private readonly visit?: (id: string, report: Report) => void,
  ) {}

  push(chunk: Uint8Array, format: Format): void {
    for (const row of (this.decoder ??= decoders[format](this.options)).push(chunk)) this.add(row);
  }

  end(): void {
    if (!this.hasEnded) for (const row of this.decoder?.end() ?? []) this.add(row);
    this.hasEnded = true;
  }

  private add(row: Row): void {
    if (row.notes) this.note(row.notes);
    const { source } = row;
    const from = source ? `\0${source.kind} ${source.isSide} ${source.isSummary} ${source.run}\0${source.folder}` : '';
    this.rows++;
    for (const entry of row.entries) {
      const segment = this.segmentFor(
        entry[2] === undefined ? entry[0] + from : `${entry[0]}\0${entry[2]}${from}`,
        entry,
        row,
      );
      const report = segment?.add(entry[1], row, this.rows);
      if (segment && report) this.visit?.(segment.id, report);
    }
  }

  private segmentFor(key: string, [name, , split]: Entry, row: Row): Segment | undefined {
    const known = this.current.get(key);
    if (known && !(known.restarts < (this.file.resumptions ?? 0) && goesBack(known.segment, row))) return known.segment;

    const { metric, curve, history, outline } = this.options;
    const mayBeMetric = metric !== undefined && couldMean(metric, name);
    const hasRoom = this.names.size < mostNames || this.names.has(name) || mayBeMetric;
    if (!hasRoom || this.segments.length >= mostSegments)
      return void this.note({ warning: `Only the first ${mostNames} names of metrics in a file are read.` });

    const restarts = known ? known.restarts + 1 : 0;
    const { path, kind, place, attempt } = this.file;
    const { folder = place, ...source } = row.source ?? {};
    const origin = {
      ...source,
      kind: source.kind ?? kind,
      name,
      split,
      file: path,
      place: folder,
      attempt,
      isRestart: restarts > 0,
    };
    const id = `${restarts} ${key}`;
    const segment = new Segment(id, origin, this.cutoffs.get(id));
    if (history) [segment.values, segment.steps] = [new Floats(), new Floats()];
    else if (curve && mayBeMetric) segment.values = new Floats(curve);
    if (outline) segment.outline = new Outline();
    this.names.add(name);
    this.segments.push(segment);
    this.current.set(key, { segment, restarts });
    return segment;
  }

  private note(notes: Notes): void {
    const key = JSON.stringify(notes);
    if (this.notes.delete(key) || this.notes.size < 100) this.notes.set(key, notes);
  }
}

/** In a file that several attempts wrote to, this is the only sign of where one began. */
function goesBack({ from = 0, to, isRising }: Segment, row: Row): boolean {
  const progress = progressOf(row);
  if (progress === undefined || to === undefined) return false;
  return progress < to || (progress === to && isRising && to > from);
}
