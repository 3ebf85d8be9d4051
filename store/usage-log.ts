import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync } from 'node:fs';
import { unitOf } from '../domain/jobs/keys.js';
import { withAttempt, type AttemptUsage, type UnitUsage } from '../domain/usage.js';
import { checkInSight } from './held-folders.js';
import type { RunFolder } from './run-folder.js';

const pathOf = (run: RunFolder): string => run.path('cache', 'usage.txt');

export function appendUsage(run: RunFolder, entries: readonly AttemptUsage[]): void {
  if (entries.length === 0) return;
  checkInSight(pathOf(run));
  try {
    mkdirSync(run.path('cache'), { recursive: true });
    appendFileSync(
      pathOf(run),
      entries
        .map(({ id, startedAt, ms, gpus, gotFar }) => `${id} ${startedAt} ${ms} ${gpus} ${Number(gotFar)}\n`)
        .join(''),
    );
  } catch {
    // A reader may have no right to write here, and the attempts' own records hold the facts.
  }
}

/** A cache with a line for each attempt, so that the sum for a long run opens one file. It reads only what is new. */
export class UsageLog {
  readonly units = new Map<string, UnitUsage>();
  readonly attempts = new Set<string>();
  private offset = 0;

  constructor(private readonly run: RunFolder) {}

  catchUp(): void {
    const size = statSync(pathOf(this.run), { throwIfNoEntry: false })?.size ?? 0;
    if (size < this.offset) this.offset = 0;
    if (size === this.offset) return;
    const [bytes, descriptor] = [Buffer.alloc(size - this.offset), openSync(pathOf(this.run), 'r')];
    try {
      readSync(descriptor, bytes, 0, bytes.length, this.offset);
    } finally {
      closeSync(descriptor);
    }
    this.offset += bytes.lastIndexOf('\n') + 1;
    for (const [, id = '', startedAt, ms, gpus, gotFar] of bytes
      .toString('latin1')
      .matchAll(/^([\w/-]+#\d+) (\d+) (\d+) ([\d.]+) ([01])\n/gm))
      this.take({ id, startedAt: Number(startedAt), ms: Number(ms), gpus: Number(gpus), gotFar: gotFar === '1' });
  }

  take(attempt: AttemptUsage): void {
    if (this.attempts.has(attempt.id)) return;
    this.attempts.add(attempt.id);
    const unit = unitOf(attempt.id.slice(0, attempt.id.indexOf('#')));
    this.units.set(unit, withAttempt(this.units.get(unit), attempt));
  }
}
