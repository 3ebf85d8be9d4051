import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../activities/programs.js';
import { quote } from '../../domain/jobs/shell.js';

const programs = [
  ...['sbatch', 'squeue', 'scancel', 'scontrol', 'sacct'],
  ...['condor_submit', 'condor_q', 'condor_rm', 'condor_status', 'condor_history'],
  'kubectl',
];

/** Polls are two seconds apart at the least, so calls that follow each other more closely are of one poll. */
const pollGapMs = 1500;

export interface Call {
  beganAt: number;
  endedAt: number;
  command: string;
}

/** Notes every call to a scheduler's commands, by standing before them on `path`. */
export class CallLog {
  readonly path: string;
  private readonly file: string;

  constructor(dir: string) {
    const shims = join(dir, 'shims');
    this.file = join(dir, 'calls');
    this.path = `${shims}:${process.env.PATH}`;
    mkdirSync(shims);
    writeFileSync(this.file, '');
    for (const program of programs) writeFileSync(join(shims, program), this.shim(program), { mode: 0o755 });
  }

  since(time: number): Call[] {
    return [...readFileSync(this.file, 'utf8').matchAll(/^(\d+) (\d+) (.*)\n/gm)]
      .map(([, began, ended, command = '']) => ({ beganAt: Number(began), endedAt: Number(ended), command }))
      .filter(({ beganAt }) => beganAt >= time);
  }

  pollsSince(time: number): Call[][] {
    const polls: Call[][] = [];
    for (const call of this.since(time)) {
      if (call.beganAt - (polls.at(-1)?.at(-1)?.endedAt ?? 0) > pollGapMs) polls.push([]);
      polls.at(-1)?.push(call);
    }
    return polls;
  }

  private shim(program: string): string {
    return `#!/bin/sh
      began=$(date +%s%3N)
      ${quote(findProgram(program, process.env.PATH, '/') ?? `/${program}`)} "$@"; code=$?
      echo "$began $(date +%s%3N) ${program} $*" >>${quote(this.file)}
      exit $code`;
  }
}
