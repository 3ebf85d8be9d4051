import prettyMs from 'pretty-ms';
import textTable from 'text-table';
import { pythonStr } from './python.js';
import { flatten, type Params } from './values.js';

export function formatNumber(value: number): string {
  return Number.isSafeInteger(value) ? String(value) : String(Number(value.toPrecision(6)));
}

/** Only all reads as 100%, and only none as 0%. */
export function formatPercent(share: number): string {
  const whole = Math.round(100 * share);
  if (share <= 0 || share >= 1 || (whole > 0 && whole < 100)) return `${whole}%`;
  return share > 0.999 ? '>99.9%' : share < 0.001 ? '<0.1%' : `${(100 * share).toFixed(1)}%`;
}

export function formatSeconds(seconds: number): string {
  return seconds < 0.5 ? '0s' : prettyMs(Math.round(seconds) * 1000, { unitCount: 2 });
}

export function formatAgo(time: string): string {
  return `${formatSeconds((Date.now() - Date.parse(time)) / 1000)} ago`;
}

export function formatParams(params: Params): string {
  const pairs = flatten(params).map(([name, value]) => `${name}=${pythonStr(value)}`);
  return pairs.join(' ').replace(/[\r\n]+/g, ' ');
}

export function formatMetrics(metrics: Record<string, number>): string {
  return Object.entries(metrics)
    .map(([name, value]) => `${name}=${formatNumber(value)}`)
    .join(' ');
}

export function progressBar(share: number, width = 24): string {
  const filled = Math.floor(Math.min(1, Math.max(0, share)) * width);
  return '█'.repeat(filled) + '░'.repeat(width - filled);
}

/** Rows as aligned columns. */
export function columns(rows: readonly (readonly string[])[], indent = ''): string[] {
  const lines = rows.length === 0 ? [] : textTable(rows as string[][]).split('\n');
  return lines.map((line) => (indent + line).trimEnd());
}

/** Rows whose first has the label. */
export function labelled(label: string, lines: readonly string[] = []): [label: string, line: string][] {
  return lines.map((line, index) => [index === 0 ? label : '', line]);
}

export const mostShown = 10;

export function lastFew(lines: string[]): string[] {
  const hidden = lines.length - mostShown;
  return hidden > 0 ? [`... ${hidden} older, which --json lists`, ...lines.slice(hidden)] : lines;
}
