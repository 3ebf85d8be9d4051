import { hasEnded, nextPhase, type Phase } from '../domain/lifecycle.js';
import type { RunFolder } from '../store/run-folder.js';

/** Turns a moment into how long the run had been going by then, in milliseconds. */
export type Clock = (moment: number) => number;

/** It stands still from an end to the retry or the amendment that takes the run up again. */
export function runClock({ record, journal }: RunFolder): Clock {
  const startedAt = Date.parse(record.createdAt);
  const rests: [from: number, to: number][] = [];
  let [phase, since] = ['running' as Phase, startedAt];
  for (const event of journal.events()) {
    const at = Date.parse(event.at ?? '') || since;
    if (hasEnded(phase)) rests.push([since, at]);
    [phase, since] = [nextPhase(phase, event) ?? phase, at];
  }
  return (moment) =>
    rests.reduce((ms, [from, to]) => ms - Math.max(0, Math.min(to, moment) - from), moment - startedAt);
}
