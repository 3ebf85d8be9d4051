import { UserError } from '../errors.js';

/** One attempt of the job with this key, such as `trial-0007/solve/3`. Attempts count from 1. */
export interface AttemptRef {
  key: string;
  attempt: number;
}

export const keyStep = /^[A-Za-z0-9][\w-]{0,79}$/;

/** Keys and names arrive through Temporal, which any local user may reach, and go on to become paths. */
export function checkKey(key: unknown): string {
  if (typeof key === 'string' && key.length < 250 && key.split('/').every((step) => keyStep.test(step))) return key;
  throw new UserError('That is not the key of a job. Keys look like trial-0007 or trial-0007/train.');
}

export function checkRunName(name: unknown): string {
  if (typeof name === 'string' && /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+=@-]{0,79}$/u.test(name)) return name;
  throw new UserError('A run name is up to 80 letters, digits, dots, hyphens and underscores. Choose such a name.');
}

export function attemptId({ key, attempt }: AttemptRef): string {
  return `${key}#${attempt}`;
}

/** The trial, phase or match that a job belongs to: what a user cancels or retries as one. */
export function unitOf(key: string): string {
  return key.split('/', 1)[0] ?? key;
}

export function trialKey(number: number): string {
  return `trial-${String(number).padStart(4, '0')}`;
}

export function trialNumber(key: string): number {
  return Number(/^trial-(\d+)/.exec(key)?.[1]);
}

/** Lets users write `7` for `trial-0007`. */
export function keyFromUser(typed: string): string {
  return checkKey(typed.replace(/^(?:trial-)?(\d+)(?=\/|$)/, (_, digits: string) => trialKey(Number(digits))));
}
