import { UserError } from '../domain/errors.js';
import type { RunEvent } from '../domain/lifecycle.js';
import { mostAtOnce } from '../domain/spec/fields.js';

export function readCount(written: string, most: number): number {
  if (/^[1-9]\d*$/.test(written) && Number(written) <= most) return Number(written);
  throw new UserError(`Give a whole number from 1 to ${most}.`);
}

export function setConcurrency(_run: unknown, argument: string): RunEvent {
  return { type: 'concurrency', limit: readCount(argument, mostAtOnce) };
}
