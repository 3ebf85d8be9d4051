import { basename } from 'node:path';
import { FileReader, type MetricsFile, type ReadOptions } from './file-reader.js';
import { seriesOf } from './naming.js';
import type { Notes } from './row.js';
import type { Report, Segment } from './segment.js';
import type { Series } from './series.js';
import { cutoffsOf, strandsOf, type Strand } from './strands.js';

/** What some files report, taken together. */
export interface Reported {
  series: Series[];
  /** In the order of their attempts. A warning names its file. */
  notes: (Notes & { attempt: number })[];
  /** Reads the files of these segments again, to show `visit` each of their reports. */
  replay(segments: readonly Segment[], visit: (segment: Segment, report: Report) => void): Promise<void>;
}

/** Follows a set of files as they grow, come and go. */
export class MetricsReader {
  private readers = new Map<string, FileReader>();
  private readonly settings = new Map<string, number>();

  constructor(private readonly options: ReadOptions = {}) {}

  /** `hasEnded` says whether a file's writer has. Files that tell of the script's settings go before its log. */
  async read(files: readonly MetricsFile[], hasEnded: (file: MetricsFile) => boolean): Promise<Reported> {
    const readers = this.readersOf(files);
    const update = async (reader: FileReader): Promise<void> => {
      await reader.update(hasEnded(reader.file));
      for (const [name, value] of reader.notes.flatMap(({ settings = {} }) => Object.entries(settings)))
        this.settings.set(name, value);
    };
    const strands = (): Strand[] => strandsOf(readers.flatMap(({ segments }) => segments));
    const readerOf = ({ origin }: Segment): FileReader =>
      readers.find(({ file }) => file.path === origin.file) as FileReader;

    for (const reader of readers) await update(reader);
    const joined = strands();
    const cutoffs = joined.flatMap(({ runs }) => runs.flatMap(cutoffsOf));
    for (const [segment, progress] of cutoffs) readerOf(segment).cut(segment, progress);
    for (const reader of new Set(cutoffs.map(([segment]) => readerOf(segment)))) await update(reader);

    return {
      series: seriesOf(cutoffs.length > 0 ? strands() : joined),
      notes: readers.flatMap(({ notes, file: { path, attempt } }) =>
        notes.map((note) => ({ ...note, attempt, warning: note.warning && `${basename(path)}: ${note.warning}` })),
      ),
      async replay(segments, visit) {
        for (const reader of readers) {
          const wanted = new Map(
            segments.flatMap((one) => (one.origin.file === reader.file.path ? [[one.id, one]] : [])),
          );
          if (wanted.size > 0)
            await reader.replay((id, report) => wanted.has(id) && visit(wanted.get(id) as Segment, report));
        }
      },
    };
  }

  private readersOf(files: readonly MetricsFile[]): FileReader[] {
    const options = { ...this.options, settings: this.settings };
    const known = this.readers;
    this.readers = new Map(
      files.map((file) => [JSON.stringify(file), known.get(JSON.stringify(file)) ?? new FileReader(file, options)]),
    );
    return [...this.readers.values()];
  }
}
