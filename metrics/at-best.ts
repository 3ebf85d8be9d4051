import { mean } from '../domain/math/statistics.js';
import { scoreOf, type Scoring } from '../domain/metrics/stats.js';
import type { Reported } from './reader.js';
import type { Report, Segment } from './segment.js';
import { countOf, firstOf, lastOf, statOfRun, type Series } from './series.js';
import type { Run } from './strands.js';

/** The report that gave a run its score. */
interface Anchor {
  run: Run;
  segment: Segment;
  report: Report;
}

/** Whether a report had been made by the anchor's time. Of those that had, the last is what held then. */
type Precedes = (segment: Segment, report: Report) => boolean;

/** The step of the report that scored, and the value of every other metric there. Several runs give their means. */
export async function atBest(
  reported: Reported,
  scored: Series,
  scoring: Scoring,
): Promise<{ step?: number; values: Map<Series, number> }> {
  const anchors = scored.runs.map((run) => anchorOf(run, scoring));
  const held = new Map<Run, number>();
  const open = new Map<Segment, { run: Run; precedes: Precedes }>();
  for (const { name, runs } of reported.series) {
    for (const [index, run] of runs.length === anchors.length ? runs.entries() : []) {
      const anchor = anchors[index] as Anchor;
      const found = name === scored.name ? anchor.report.value : (inSameRow(anchor, run) ?? compare(anchor, run));
      if (typeof found === 'number') held.set(run, found);
      else if (found) for (const segment of run.segments) open.set(segment, { run, precedes: found });
    }
  }
  // Keeping every report would cost memory in proportion to the log, so the rest are looked for in a second reading.
  await reported.replay([...open.keys()], (segment, report) => {
    const { run, precedes } = open.get(segment) as { run: Run; precedes: Precedes };
    if (precedes(segment, report)) held.set(run, report.value);
  });

  const whole = reported.series.filter(({ runs }) => runs.every((run) => held.has(run)));
  const values = new Map(whole.map((series) => [series, mean(series.runs.map((run) => held.get(run) as number))]));
  const [only, other] = anchors;
  const isScore = only && !other && Object.is(only.report.value, scoreOf(statOfRun(only.run), scoring));
  return { step: isScore ? only.report.step : undefined, values };
}

/** A summary that is none of the reports, such as a last test on the whole set, belongs to the end. */
function anchorOf(run: Run, scoring: Scoring): Anchor {
  const score = scoreOf(statOfRun(run), scoring);
  const end = { run, segment: run.segments.at(-1) as Segment, report: lastOf(run) };
  if (scoring.summary === 'last' && run.summary === undefined) return end;
  const marks = run.segments.flatMap((segment) =>
    [segment.least, segment.most, segment.first].flatMap((report) => (report ? [{ run, segment, report }] : [])),
  );
  return marks.find(({ report }) => report.value === score) ?? end;
}

function inSameRow({ segment: { origin }, report }: Anchor, { segments }: Run): number | undefined {
  const beside = segments.find(
    (other) => other.origin.file === origin.file && other.origin.kind === origin.kind,
  )?.origin;
  if (beside === undefined || beside.place !== origin.place) return undefined;
  return report.row.entries.findLast(([name, , split]) => name === beside.name && split === beside.split)?.[1];
}

/** How to tell what `other` was at the anchor, if there is a way. */
function compare(anchor: Anchor, other: Run): Precedes | number | undefined {
  const { run, segment, report } = anchor;
  if (report === lastOf(run) && !goesFurther(other, run)) return statOfRun(other).last;
  const { step } = report;
  if (step !== undefined && shareSteps(run, other)) return (_, candidate) => (candidate.step ?? Infinity) <= step;
  if (countOf(other) === countOf(run)) {
    const place = indexIn(run, segment, report);
    return (segment, candidate) => indexIn(other, segment, candidate) <= place;
  }

  const { file } = segment.origin;
  const beside = other.segments.find(({ origin }) => origin.file === file)?.first;
  if (beside === undefined) return undefined;
  // A metric that is reported just after the sweep's belongs with the report before it.
  const follows = beside.rowNumber > (segment.first?.rowNumber ?? 0);
  const limit = follows ? (report.nextRowNumber ?? Infinity) - 1 : report.rowNumber;
  return ({ origin }, candidate) => origin.file === file && candidate.rowNumber <= limit;
}

/** Training went on after the run's last report. */
function goesFurther(other: Run, run: Run): boolean {
  const [end, otherEnd] = [lastOf(run), lastOf(other)];
  if (countOf(other) === 1) return false;
  if (shareSteps(run, other)) return (otherEnd.step ?? 0) > (end.step ?? 0);
  return (
    countOf(other) > countOf(run) &&
    other.segments.at(-1)?.origin.file === run.segments.at(-1)?.origin.file &&
    otherEnd.rowNumber > end.rowNumber
  );
}

/** One may count batches and the other epochs. They count alike if both rise, and end within a stride of each other. */
function shareSteps(...runs: [Run, Run]): boolean {
  const [one, other] = runs.map((run) => {
    const [from = NaN, to = NaN] = [firstOf(run).step, lastOf(run).step];
    const isOrdered = run.segments.every(({ isRising }) => isRising);
    return { to: isOrdered ? to : NaN, stride: (to - from) / Math.max(1, countOf(run) - 1) };
  }) as [{ to: number; stride: number }, { to: number; stride: number }];
  return Math.abs(one.to - other.to) <= Math.max(one.stride, other.stride);
}

function indexIn({ segments }: Run, segment: Segment, { index }: Report): number {
  return countOf({ segments: segments.slice(0, segments.indexOf(segment)) }) + index;
}
