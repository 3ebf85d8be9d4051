import { z } from 'zod';
import { didYouMean } from '../text.js';
import { isMap, type Value } from '../values.js';

/** The highest `concurrency` of a run. */
export const mostAtOnce = 100_000;

/** Thrown by a field's reader. The message says what is wrong and what to write, and never quotes the value. */
export class FieldError extends Error {}

/** A field that `read` takes from whatever the document holds there. */
export function field<T>(read: (value: Value) => T): z.ZodType<T> {
  return z.custom<Value>().transform((value, context) => {
    try {
      if (value === undefined) throw new FieldError('is missing. Add it.');
      return read(value);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      context.addIssue({ code: 'custom', message: error.message });
      return z.NEVER;
    }
  });
}

/** Keeps an int an int, and takes quoted numbers too. */
export function readNumber(value: Value): bigint | number {
  if (typeof value === 'bigint' || (typeof value === 'number' && Number.isFinite(value))) return value;
  const written = typeof value === 'string' ? value.trim() : '';
  if (/^[+-]?\d+$/.test(written)) return BigInt(written);
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(written) && Number.isFinite(Number(written))) return Number(written);
  if (/^[+-]?\d+,\d+$/.test(written)) {
    throw new FieldError('has a comma, which may mark decimals or thousands. Write it as 0.5 or 1500.');
  }
  throw new FieldError('must be a finite number, such as 3 or 1e-4.');
}

export const anyValue = field((value) => value);

export const intOrFloat = field(readNumber);

export const real = field((value) => Number(readNumber(value)));

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): z.ZodType<number> {
  return field((value) => {
    const number = Number(readNumber(value));
    if (!Number.isInteger(number) || number < least) throw new FieldError(`must be a whole number, ${least} or more.`);
    if (number > most) throw new FieldError(`must be at most ${most}.`);
    return number;
  });
}

export function readText(value: Value): string {
  if (typeof value === 'bigint' || typeof value === 'number') return String(value);
  if (typeof value !== 'string') throw new FieldError('must be text. Put it in quotes.');
  if (value.includes('\0')) throw new FieldError('holds a NUL character, which no command can take. Remove it.');
  return value;
}

export const text = field(readText);

export const flag = field((value) => {
  const written = typeof value === 'string' ? value.toLowerCase() : value;
  if (written === true || written === 'true') return true;
  if (written === false || written === 'false') return false;
  throw new FieldError('must be true or false.');
});

/** One of `words`, in any case. */
export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return field((value) => {
    const written = readText(value).trim();
    const word = words.find((known) => known.toLowerCase() === written.toLowerCase());
    if (word === undefined) throw new FieldError(`is not a known choice. ${didYouMean(written, words)}`);
    return word;
  }).meta({ anyOf: [{ enum: words }, { type: 'string', pattern: `^(${words.map(inAnyCase).join('|')})$` }] });
}

function inAnyCase(word: string): string {
  return word.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
}

/** A list, or one item written without brackets. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => (Array.isArray(value) ? (value as unknown[]) : [value]), z.array(item));
}

/** A map of known keys, where a misspelt key is an error. A key left empty counts as absent, except `value`. */
export function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = Object.keys(shape);
  return z.preprocess((map, context) => {
    if (!isMap(map)) return map;
    for (const key of Object.keys(map).filter((key) => !known.includes(key))) {
      context.addIssue({ code: 'custom', path: [key], message: `is not a known key. ${didYouMean(key, known)}` });
    }
    return Object.fromEntries(Object.entries(map).filter(([key, value]) => value !== null || key === 'value'));
  }, z.object(shape));
}
