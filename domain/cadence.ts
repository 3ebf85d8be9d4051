import { UserError } from './errors.js';
import { FieldError } from './spec/fields.js';
import { readDuration } from './spec/units.js';

/** How often a Schedule ticks. */
export type Cadence = { everySeconds: number } | { cron: string };

export function readCadence({ every, cron }: { every?: string; cron?: string }): Cadence {
  if (cron !== undefined && every === undefined) return { cron: checkCron(cron.trim()) };
  if (every === undefined || cron !== undefined)
    throw new UserError('Give one of --every and --cron, as in --every 1h or --cron "0 6 * * *".');
  try {
    const everySeconds = readDuration(every);
    if (everySeconds >= 1) return { everySeconds };
    throw new FieldError('must be a second or more.');
  } catch (error) {
    throw error instanceof FieldError ? new UserError(`--every ${error.message}`) : error;
  }
}

/** A cadence from the words that `status` has for it, which are all that a folder in format 1 keeps. */
export function cadenceFromWords(when: string): Cadence | undefined {
  if (when.includes(' and ')) return undefined;
  const [, every, cron] = /^(?:every (.+)|cron (.+))$/.exec(when.replace(/^every 1y$/, 'every 365d')) ?? [];
  return (every ?? cron) === undefined ? undefined : readCadence({ every, cron });
}

/** Temporal judges the fields themselves. */
function checkCron(line: string): string {
  if (/^((CRON_)?TZ=\S+ +)?(@\w+|[\w*?,/-]+( +[\w*?,/-]+){4,6})$/.test(line)) return line;
  throw new UserError('--cron takes five fields, in quotes: minute, hour, day, month and weekday, as in "0 6 * * *".');
}

/**
 * The lines that mean to Temporal what `line` means to cron. Where both the day and the weekday are given, cron takes
 * either, and Temporal wants both. To cron, a field that starts with a star is not given.
 */
export function cronExpressions(line: string): string[] {
  const words = line.split(/ +/);
  const zones = line.includes('TZ=') ? 1 : 0;
  // A line of seven fields starts with the second.
  const day = zones + (words.length - zones === 7 ? 3 : 2);
  const fields = [day, day + 2];
  if (fields.some((field) => /^[*?]/.test(words[field] ?? '*'))) return [line];
  return fields.map((field) => words.with(field, '*').join(' '));
}

/**
 * How late a missed tick may still be made. One tick does all that is new, so after an outage there is no use in more.
 * Temporal's default is a year, and its least is ten seconds.
 */
export function catchUpSeconds(cadence: Cadence): number {
  return 'cron' in cadence ? 60 : Math.max(10, cadence.everySeconds);
}
