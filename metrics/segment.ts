import type { Outline } from './outline.js';
import type { Row, Source, SourceKind } from './row.js';

export interface Report {
  value: number;
  step?: number;
  /** Its place in the segment, from 0. */
  index: number;
  /** The row that it came in, and that row's number in the file. */
  row: Row;
  rowNumber: number;
  /** The number of the row that holds the segment's next report. */
  nextRowNumber?: number;
}

/** Where a segment comes from. */
export interface Origin extends Omit<Source, 'folder'> {
  kind: SourceKind;
  name: string;
  file: string;
  /** The file or TensorBoard folder that tells it from others of its name. */
  place?: string;
  /** The part of the data that does so. */
  split?: string;
  attempt: number;
  /** It began where its file's steps went back. */
  isRestart: boolean;
}

/** Reports of one name, from one source, in one stretch of one file. It takes the same memory however many there are. */
export class Segment {
  count = 0;
  first?: Report;
  last?: Report;
  /** Every value and step, if they were asked for. A missing step is NaN. */
  values?: Floats;
  steps?: Floats;
  outline?: Outline;
  /** How far training was at its first and last report, those past `cutoff` included. */
  from?: number;
  to?: number;
  /** And at its second report. */
  second?: number;
  /** It has gone back, so its steps do not tell how far training is. */
  isCyclic = false;
  /** Each of its reports was at a later step than the one before. */
  isRising = true;
  /** All that it holds is one value, from lines that may be a dump of settings. */
  isEcho = false;
  /** These leave out the last report, which another at its step may yet replace. */
  private earlier: { least?: Report; most?: Report; sum: number } = { sum: 0 };

  /** Reports from `cutoff` on were repeated by a later attempt, and are left out. */
  constructor(
    readonly id: string,
    readonly origin: Origin,
    readonly cutoff = Infinity,
  ) {}

  /** Of the finite reports. The earlier of two equals counts. */
  get least(): Report | undefined {
    return extreme(this.earlier.least, this.last, -1);
  }

  get most(): Report | undefined {
    return extreme(this.earlier.most, this.last, 1);
  }

  get sum(): number {
    return this.earlier.sum + (this.last?.value ?? 0);
  }

  /** Returns the report, unless it is left out. */
  add(value: number, row: Row, rowNumber: number): Report | undefined {
    const progress = progressOf(row);
    if (progress !== undefined) this.advanceTo(progress);
    if (progress !== undefined && progress >= this.cutoff) return undefined;

    const { last, earlier } = this;
    const step = row.step ?? row.epoch;
    if (this.isEcho && !row.mayBeEcho) [this.count, this.earlier] = [0, { sum: 0 }];
    else if (last && replaces(row, step, last)) this.count--;
    else if (last) {
      [earlier.least, earlier.most, earlier.sum] = [this.least, this.most, this.sum];
      last.nextRowNumber = rowNumber;
    }
    this.isEcho = row.mayBeEcho === true && (last === undefined || (this.isEcho && value === last.value));
    const report = (this.last = { value, step, index: this.count++, row, rowNumber, nextRowNumber: undefined });
    if (report.index === 0) this.first = report;
    this.values?.set(report.index, value);
    this.steps?.set(report.index, step ?? NaN);
    this.outline?.set(report);
    return report;
  }

  private advanceTo(progress: number): void {
    if (this.to !== undefined && progress <= this.to) this.isRising = false;
    if (this.to !== undefined && progress < this.to) this.isCyclic = true;
    if (this.from !== undefined) this.second ??= progress;
    this.from ??= progress;
    this.to = progress;
  }
}

function replaces({ mergesSteps, pass }: Row, step: number | undefined, last: Report): boolean {
  return pass === undefined ? mergesSteps === true && step === last.step : pass === last.row.pass;
}

/** One number that orders rows by epoch, and by step within it, since steps may start again with each epoch. */
export function progressOf({ step, epoch }: Row): number | undefined {
  return step !== undefined && epoch !== undefined ? Math.floor(epoch) * 2 ** 32 + step : (step ?? epoch);
}

function extreme(known: Report | undefined, next: Report | undefined, sign: 1 | -1): Report | undefined {
  if (next === undefined || !Number.isFinite(next.value)) return known;
  return known === undefined || sign * next.value > sign * known.value ? next : known;
}

/** A growing list of numbers, at eight bytes each. */
export class Floats {
  private all = new Float64Array(16);
  private length = 0;

  /** `convert` is applied to each number as it comes, which spares a long list a copy. */
  constructor(private readonly convert = (value: number): number => value) {}

  /** Makes this the last number. */
  set(index: number, value: number): void {
    if (index === this.all.length) {
      const larger = new Float64Array(2 * index);
      larger.set(this.all);
      this.all = larger;
    }
    this.all[index] = this.convert(value);
    this.length = index + 1;
  }

  get numbers(): Float64Array {
    return this.all.subarray(0, this.length);
  }
}
