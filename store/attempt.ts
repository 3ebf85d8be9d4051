import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attemptId, type AttemptRef } from '../domain/jobs/keys.js';
import type { ExitRecord, Verdict, Why } from '../domain/jobs/verdict.js';
import { formatJson } from '../domain/json.js';
import { measuredFromJson } from '../domain/metrics/stats.js';
import type { JobSettings } from '../domain/spec/job-settings.js';
import { readOrStandIn } from './damage.js';
import { createOnce, readText } from './files.js';
import { killDescendants, signalGroup, type ProcessId } from './processes.js';

/** Who took an attempt. The fields are written in stages, so any of them may be missing. */
export interface Claim {
  wrapper?: ProcessId;
  /** The leader of the command's process group. The command never started unless this is set. */
  command?: ProcessId;
  timers: ProcessId[];
  schedulerId?: string;
  startedAt?: number;
  /** Time in a scheduler's queue, in milliseconds. */
  queued: number;
}

/** A path that `metrics_from` gives, with its macros filled in: as it is, and as a pattern in which they match themselves. */
export interface MetricFiles {
  path: string;
  pattern: string;
}

/** What a script says of itself in its first lines. */
interface Notes {
  argv: string[];
  /** `revision` is the spec's. After one that starts `afresh`, no earlier attempt's reports count. */
  launch: Pick<JobSettings, 'backend' | 'resources'> & { revision: number; afresh?: boolean };
  metrics_from: MetricFiles[];
  /** Its `id` names a folder in the run's `code/`. */
  code: { id: string; commit?: string; dirty?: boolean };
}

export function formatNote<Name extends keyof Notes>(name: Name, value: Notes[Name]): string {
  return `# ${name}: ${formatJson(value)}`;
}

/** The files of one attempt. The wrapper writes all but the script and the verdict. */
export class AttemptFiles implements AttemptRef {
  readonly id: string;
  /** Every file's path is this and an extension. */
  readonly stem: string;

  constructor(
    readonly key: string,
    readonly attempt: number,
    readonly dir: string,
  ) {
    this.id = attemptId(this);
    this.stem = join(dir, `attempt-${attempt}`);
  }

  get script(): string {
    return `${this.stem}.sh`;
  }

  get log(): string {
    return `${this.stem}.log`;
  }

  get metrics(): string {
    return `${this.stem}.metrics`;
  }

  get out(): string {
    return join(this.dir, 'out');
  }

  note<Name extends keyof Notes>(name: Name): Notes[Name] | undefined {
    const line = readText(this.script)
      ?.split('\n', 5)
      .find((line) => line.startsWith(`# ${name}: `));
    try {
      return line === undefined ? undefined : (JSON.parse(line.slice(`# ${name}: `.length)) as Notes[Name]);
    } catch {
      // A script that has been cut short says nothing.
      return undefined;
    }
  }

  /** Of the spec that it was launched by. */
  revision(): number {
    return this.note('launch')?.revision ?? 1;
  }

  claim(): Claim | undefined {
    const fields = readFields(`${this.stem}.claim`);
    if (fields === undefined) return undefined;
    const process = (written = ''): ProcessId[] => {
      const [pid, start] = written.split(' ');
      return pid && start ? [{ host: fields.host ?? '', boot: fields.boot ?? '', pid: Number(pid), start }] : [];
    };
    return {
      wrapper: process(fields.wrapper)[0],
      command: process(fields.command)[0],
      timers: (fields.timers ?? '').split(',').flatMap((timer) => process(timer)),
      schedulerId: fields.scheduler_id || undefined,
      startedAt: Number(fields.started_ms) || undefined,
      queued: Number(fields.queued_ms) || 0,
    };
  }

  hasExitRecord(): boolean {
    return existsSync(`${this.stem}.exit`);
  }

  /** Undefined until the record is whole. */
  exitRecord(): ExitRecord | undefined {
    const fields = readFields(`${this.stem}.exit`);
    if (fields?.complete !== 'yes') return undefined;
    return {
      code: Number(fields.code),
      why: (fields.why || undefined) as Why | undefined,
      endedAt: Number(fields.ended_ms),
    };
  }

  /** The first reason that anyone had to end the command. */
  why(): Why | undefined {
    return (readText(`${this.stem}.why`)?.trim() || undefined) as Why | undefined;
  }

  /** After this, a command that has not started never will: a wrapper claims, and then looks for a reason to stop. */
  async forbid(why: Why): Promise<void> {
    await createOnce(`${this.stem}.why`, `${why}\n`);
    await this.revoke();
  }

  /** Takes the claim, unless a wrapper has. */
  async revoke(): Promise<void> {
    await createOnce(`${this.stem}.claim`, 'revoked=yes\n');
  }

  isRevoked(): boolean {
    return readFields(`${this.stem}.claim`)?.revoked === 'yes';
  }

  /** A dead wrapper is not a dead job, and the next attempt must not run beside this one. It acts on this host only. */
  killLeftovers(): void {
    const claim = this.claim();
    if (claim?.wrapper && !this.exitRecord()) killDescendants(claim.wrapper);
    for (const leader of [claim?.command ?? [], claim?.timers ?? []].flat()) signalGroup(leader, 'SIGKILL');
  }

  /** Tells other hosts that nothing of the attempt runs any more, although it has left no exit record. */
  async markGone(): Promise<void> {
    await createOnce(`${this.stem}.gone`, '');
  }

  isGone(): boolean {
    return existsSync(`${this.stem}.gone`);
  }

  verdict(): Verdict | undefined {
    // No one can say what the attempt did, so only the user may have it run again.
    const standIn = (reason: string): Verdict => ({ outcome: 'refused', reason, endedAt: 0, metrics: {} });
    const verdict = readOrStandIn<Verdict>(`${this.stem}.json`, 'outcome', standIn);
    return verdict && { ...verdict, ...measuredFromJson(verdict) };
  }

  async recordVerdict(verdict: Verdict): Promise<Verdict> {
    await createOnce(`${this.stem}.json`, `${formatJson(verdict, 2)}\n`);
    return this.verdict() as Verdict;
  }
}

/** Whole `name=value` lines only, as the last may be half written. */
function readFields(path: string): Record<string, string | undefined> | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  return Object.fromEntries([...text.matchAll(/^(\w+)=(.*)\n/gm)].map(([, name = '', value]) => [name, value]));
}
