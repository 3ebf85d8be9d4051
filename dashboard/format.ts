import { stripVTControlCharacters } from 'node:util';
import prettyMs from 'pretty-ms';
import { pythonStr } from '../domain/python.js';
import type { Value } from '../domain/values.js';

export function formatNumber(value: number, digits = 5): string {
  if (!Number.isFinite(value) || Number.isSafeInteger(value)) return String(value);
  const [rounded, size] = [Number(value.toPrecision(digits)), Math.abs(value)];
  return size < 1e-3 || size >= 1e6 ? rounded.toExponential() : String(rounded);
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

/** A parameter's value, with a float rounded for reading. */
export function formatValue(value: Value): string {
  return typeof value === 'number' && !Number.isInteger(value) ? formatNumber(value, 4) : pythonStr(value);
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

/** Output as a terminal would leave it: without colour codes, and with only the last state of a progress bar. */
export function settleLog(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[^\P{Cc}\t\n\r]/gu, '')
    .split('\n')
    .map((line) => line.split('\r').findLast((state) => state !== '') ?? '')
    .join('\n');
}
