import type * as Plot from '@observablehq/plot';
import { formatDuration, formatTick, shortenApart } from '../format.js';

export const plainAxis = { label: null, tickSize: 0, tickPadding: 7 };

/** A scale for a metric. It is logarithmic if a few diverged trials would otherwise flatten the rest. */
export function metricScale(values: readonly number[]): Plot.ScaleOptions {
  return { ...numberScale(spansDecades(values) ? 'log' : 'linear', values, 5), grid: true, inset: 8 };
}

export function spansDecades(values: readonly number[]): boolean {
  const [least, most] = extent(values);
  return least > 0 && most / least > 100;
}

export function numberScale(type: 'linear' | 'log', values: readonly number[], ticks: number): Plot.ScaleOptions {
  return { ...plainAxis, type, domain: extent(values), ticks: ticksOf(type, values, ticks), tickFormat: formatTick };
}

/** About `count` round numbers within the range of the values. */
export function ticksOf(type: 'linear' | 'log', values: readonly number[], count: number): number[] {
  const [least, most] = extent(values);
  if (!(least < most)) return values.slice(0, 1);
  const powers = type === 'log' ? powersOfTen(least, most) : [];
  return powers.length > 1 ? everyNth(powers, count) : roundSteps(least, most, count);
}

/** For names in a row. It labels as many as fit in `width` pixels. */
export function levelScale(levels: readonly string[], width: number): Plot.ScaleOptions {
  const longest = Math.min(16, extent(levels.map(({ length }) => length))[1]);
  const ticks = everyNth(levels, Math.max(3, width / (7 * longest + 12)));
  const tickFormat = shortenApart(levels, Math.floor((width - 70) / 7.5 / ticks.length));
  return { ...plainAxis, type: 'point', domain: levels, ticks, tickFormat };
}

const timeSteps = [0.01, 0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200];

/** For milliseconds since a run began, which read the same in every time zone. */
export function elapsedScale(from: number, to: number, mostTicks: number): Plot.ScaleOptions {
  const least = (to - from) / 1000 / mostTicks;
  const step = 1000 * (timeSteps.find((step) => step >= least) ?? Math.ceil(least / 86_400) * 86_400);
  return {
    ...plainAxis,
    type: 'linear',
    domain: [from, to],
    ticks: multiples(step, from, to),
    tickFormat: formatDuration,
  };
}

export function extent(values: readonly number[]): [least: number, most: number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** At most `most` of the items, evenly spread. An item that is chosen stays so until the list has doubled. */
export function everyNth<T>(items: readonly T[], most: number): T[] {
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(items.length / most)));
  return items.filter((_, index) => index % stride === 0);
}

function powersOfTen(least: number, most: number): number[] {
  return multiples(1, Math.log10(least), Math.log10(most)).map((power) => Number(`1e${power}`));
}

function roundSteps(least: number, most: number, count: number): number[] {
  const rough = most / count - least / count;
  // Values that differ only by rounding have no round number between them.
  if (rough < Math.max(1e-300, Math.abs(most) * 1e-13)) return [least];
  const unit = 10 ** Math.floor(Math.log10(rough));
  return multiples(unit * ([1, 2, 5].find((factor) => factor * unit * 1.3 >= rough) ?? 10), least, most);
}

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}
