import prettyMs from 'pretty-ms';
import { pythonStr } from '../domain/python.js';
import type { Value } from '../domain/values.js';

export function formatNumber(value: number, digits = 5): string {
  if (!Number.isFinite(value) || Number.isSafeInteger(value)) return String(value);
  const [rounded, size] = [Number(value.toPrecision(digits)), Math.abs(value)];
  // An accuracy of 0.999998 is not perfect.
  if ((rounded === 1 || rounded === 100) && size < rounded && digits < 12) return formatNumber(value, digits + 1);
  return size < 1e-3 || size >= 1e6 ? rounded.toExponential() : String(rounded);
}

/** A round number, which may have many digits where the values lie close together. */
export function formatTick(value: number): string {
  const rounded = Number(value.toPrecision(12));
  return Math.abs(rounded) >= 1e6 ? rounded.toExponential() : formatNumber(rounded, 12);
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function outOf(count: number, total: number | undefined): string {
  return total === undefined ? formatCount(count) : `${formatCount(count)} of ${formatCount(total)}`;
}

/** Such as "3 completed · 1 failed", without those of which there are none. */
export function listCounts(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([name, count]) => (count > 0 ? [`${formatCount(count)} ${name}`] : []))
    .join(' · ');
}

/** A parameter's value, with a float rounded for reading unless it is short enough to have been typed. */
export function formatValue(value: Value): string {
  if (typeof value !== 'number' || Number.isInteger(value)) return pythonStr(value);
  return formatNumber(value, Number(value.toPrecision(8)) === value ? 8 : 5);
}

export function formatDuration(ms: number): string {
  const step = ms < 1000 ? 1 : ms < 10_000 ? 100 : 1000;
  return ms < 0.5 ? '0s' : prettyMs(Math.round(ms / step) * step, { unitCount: 2 });
}

export function formatAgo(time: string): string {
  const ms = Date.now() - Date.parse(time);
  return ms < 10_000 ? 'just now' : `${prettyMs(ms, { compact: true })} ago`;
}

const clock = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'long' });

export function formatTime(time: string | number): string {
  return clock.format(new Date(time));
}

export function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${['bytes', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** Shortens names that are shown side by side. It keeps the stretch in which they differ, so that they still do. */
export function shortenApart(names: readonly string[], most: number): (name: string) => string {
  const room = Math.max(4, most);
  const cuts: ((name: string) => string)[] = [
    (name) => `${name.slice(0, Math.floor(room / 3))}…${name.slice(Math.floor(room / 3) + 1 - room)}`,
    (name) => `…${name.slice(1 - room)}`,
    (name) => shorten(name, room),
    ...Array.from({ length: 200 }, (_, from) => (name: string) => `…${shorten(name.slice(from), room - 1)}`),
  ];
  const within = (cut: (name: string) => string) => (name: string) => (name.length > room ? cut(name) : name);
  const distinct = new Set(names).size;
  return cuts.map(within).find((cut) => new Set(names.map(cut)).size === distinct) ?? ((name) => name);
}
