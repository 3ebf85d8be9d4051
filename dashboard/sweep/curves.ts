import { setTimeout as sleep } from 'node:timers/promises';
import { TrialMetrics } from '../../activities/sweep/curves.js';
import type { SweepRun } from '../../activities/sweep/plan-trial.js';
import type { TrialRow, TrialState } from '../../store/summary/sweep.js';
import { perRun } from '../../store/run-folder.js';
import { everyNth } from '../charts/scales.js';
import type { Site } from '../site.js';

/** The sweep's metric as one trial reported it. Reports count from 1. */
export interface Curve {
  trial: string;
  state: TrialState;
  points: [report: number, value: number][];
  href?: string;
}

const mostPoints = 150;
const mostReaders = 500;
/** Metrics may have to be picked out of gigabytes of log. A live page shows what it has by then, and the rest later. */
const patienceMs = 150;

/** Follows one trial's curve, reading each byte once. */
class CurveReader {
  points: Curve['points'] = [];
  private metrics?: TrialMetrics;
  private reading?: Promise<void>;
  /** When the trial ended, once all that it reported has been read. */
  private readUpTo?: number;

  constructor(private readonly run: SweepRun) {}

  update(row: TrialRow): Promise<void> {
    if (row.endedAt !== undefined && row.endedAt === this.readUpTo) return Promise.resolve();
    return (this.reading ??= this.read(row).finally(() => (this.reading = undefined)));
  }

  private async read({ trial, endedAt }: TrialRow): Promise<void> {
    const { curve } = await (this.metrics ??= new TrialMetrics(this.run, trial)).read();
    const all = curve.map((value, index): [number, number] => [index + 1, value]);
    this.points = [...everyNth(all.slice(0, -1), mostPoints), ...all.slice(-1)];
    this.readUpTo = endedAt;
    if (endedAt !== undefined) this.metrics = undefined;
  }
}

const readersOf = perRun(() => new Map<string, CurveReader>());

/** The curves of those trials that have one. A trial whose files cannot be read has none. */
export async function readCurves(run: SweepRun, rows: readonly TrialRow[], site: Site): Promise<Curve[]> {
  const readers = readersOf(run);
  const wanted = rows.map((row) => ({ row, reader: readers.get(row.trial) ?? new CurveReader(run) }));
  if (readers.size > mostReaders) readers.clear();
  for (const { row, reader } of wanted) readers.set(row.trial, reader);

  const updates = Promise.allSettled(wanted.map(({ row, reader }) => reader.update(row)));
  await (site.live ? Promise.race([updates, sleep(patienceMs, undefined, { ref: false })]) : updates);
  return wanted.flatMap(({ row: { trial, state }, reader: { points } }) =>
    points.length === 0 ? [] : [{ trial, state, points, href: site.jobUrl(run.name, trial) }],
  );
}
