import type { Value } from '../values.js';
import { field, FieldError } from './fields.js';

const secondsPerUnit: [RegExp, number][] = [
  [/^(ms|milliseconds?)$/, 0.001],
  [/^(s|secs?|seconds?)$/, 1],
  [/^(m|mins?|minutes?)$/, 60],
  [/^(h|hrs?|hours?)$/, 3600],
  [/^(d|days?)$/, 86_400],
  [/^(w|weeks?)$/, 604_800],
];
export const longestSeconds = 366 * 86_400;
const durationForms = 'Write it as 90s, 1h30m, 1:30:00 or 1-12:00:00.';

/** Seconds from `90m`, `1h 30m`, `1:30:00` or Slurm's `1-12:00:00`. */
export function readDuration(value: Value): number {
  const seconds = toSeconds(scalarText(value));
  if (seconds > longestSeconds) throw new FieldError('must be a year or less.');
  return seconds;
}

function toSeconds(written: string): number {
  if (written === '0') return 0;
  if (/^[\d.]+$/.test(written)) {
    throw new FieldError(`has no unit, and Slurm would read minutes where others read seconds. ${durationForms}`);
  }
  if (/^\d+:\d+$/.test(written)) {
    throw new FieldError(`may mean hours:minutes or minutes:seconds. ${durationForms}`);
  }
  const clock = /^(?:(\d+)-)?(\d+)(?::(\d\d?))?(?::(\d\d?))?$/.exec(written);
  if (clock) return [86_400, 3600, 60, 1].reduce((sum, unit, index) => sum + unit * Number(clock[index + 1] ?? 0), 0);

  const parts = [...written.matchAll(/(\d+(?:\.\d+)?|\.\d+) ?([a-z]+) ?/gy)];
  const seconds = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * unitSeconds(unit), 0);
  if (parts.length === 0 || parts.map(([part]) => part).join('') !== written || Number.isNaN(seconds)) {
    throw new FieldError(`is not a duration. ${durationForms}`);
  }
  return seconds;
}

function unitSeconds(unit: string): number {
  return secondsPerUnit.find(([names]) => names.test(unit))?.[1] ?? NaN;
}

/** Mebibytes from `16G`, `16GB` or `16Gi`. All three are powers of 1024, as they are to Slurm and HTCondor. */
export function readSize(value: Value): number {
  const written = scalarText(value);
  if (/^[\d.]+$/.test(written)) {
    throw new FieldError('has no unit, and Slurm would read megabytes where Kubernetes reads bytes. Write it as 16GB.');
  }
  const [, amount, prefix = ''] = /^(\d+(?:\.\d+)?) ?([kmgt])i?b?$/.exec(written) ?? [];
  if (!(Number(amount) > 0)) throw new FieldError('is not a size. Write it as 512MB, 16G, 16GB or 16Gi.');
  return Math.ceil(Number(amount) * 1024 ** ('kmgt'.indexOf(prefix) - 1));
}

function scalarText(value: Value): string {
  return typeof value === 'object' ? '' : String(value).trim().toLowerCase();
}

/** In seconds; may be zero. */
export const duration = field(readDuration);

/** In seconds. */
export const timeLimit = duration.refine(
  (seconds) => seconds > 0,
  'must be longer than zero. Leave it out for no limit.',
);

/** In mebibytes. */
export const size = field(readSize);
