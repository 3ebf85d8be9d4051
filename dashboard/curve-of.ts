import type { Sample } from '../metrics/outline.js';
import type { Segment } from '../metrics/segment.js';
import type { Series } from '../metrics/series.js';
import type { Curve } from './explore/curve.js';

/** Of several runs within a job it is the first's, as for early stopping. */
export function curveOf({ runs: [run] }: Series): Curve {
  let before = 0;
  const samples = (run?.segments ?? []).flatMap((segment) => {
    const offset = (before += segment.count) - segment.count;
    return samplesOf(segment).map((sample) => ({ ...sample, index: offset + sample.index }));
  });
  const isByStep =
    !run?.segments.some(({ isCyclic }) => isCyclic) &&
    samples.every(({ step = NaN }, index) => step > (samples[index - 1]?.step ?? -Infinity));
  return {
    steps: samples.map(({ step = NaN, index }) => (isByStep ? step : index + 1)),
    values: samples.map(({ value }) => (Number.isFinite(value) ? Number(value.toPrecision(8)) : String(value))),
    isByReport: !isByStep || undefined,
  };
}

/** The outline, with the reports that a reader looks for: the least, the most and the last. */
function samplesOf({ outline, least, most, last }: Segment): Sample[] {
  const all = [...(outline?.samples ?? []), ...[least, most, last].filter((report) => report !== undefined)];
  const distinct = new Map(all.map(({ index, step, value }) => [index, { index, step, value }]));
  return [...distinct.values()].sort((a, b) => a.index - b.index);
}
