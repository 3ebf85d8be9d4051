import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../domain/errors.js';
import { keyFromUser } from '../domain/jobs/keys.js';
import { hasEnded } from '../domain/lifecycle.js';
import { handlerOf } from '../kinds/index.js';
import { jobsWithin } from '../kinds/parts.js';
import { GrowingFile } from '../metrics/growing-file.js';
import { Home } from '../store/home.js';
import type { RunFolder } from '../store/run-folder.js';
import { latestVerdict } from '../store/units.js';
import { answer, printable, writeOut, type JsonOption } from './output.js';
import { findRun } from './running/find-run.js';

export interface LogOptions extends JsonOption {
  follow?: boolean;
  raw?: boolean;
}

/** Prints the logs of the jobs at or under a key. A job's attempts read as one log. */
export async function logs(name: string, job: string | undefined, options: LogOptions): Promise<void> {
  return printLogs(findRun(new Home(), name), job, options);
}

async function printLogs(run: RunFolder, job: string | undefined, options: LogOptions): Promise<void> {
  const { parts } = handlerOf(run);
  if (parts && job !== undefined) {
    const [step = '', ...rest] = job.split('/');
    return printLogs(parts.get(run, step), rest.join('/') || undefined, options);
  }
  const key = job === undefined ? undefined : keyFromUser(job);
  const isOver = (): boolean => hasEnded(run.journal.controls().phase);
  if (key !== undefined && run.jobKeys(key).length === 0 && (!options.follow || isOver())) {
    const known = run.jobKeys();
    throw new UserError(
      `${run.name} has launched no job ${key}. ${known.length > 0 ? `It has ${known.slice(0, 5).join(', ')}${known.length > 5 ? ', ...' : '.'}` : ''}`,
    );
  }

  const collected = new Map<string, string>();
  const write = options.json ? collectInto(collected) : printer(options, (job) => job !== (key ?? 'job'));
  const reader = new LogReader(run, key);
  for (let isLastRead = !options.follow; ; await sleep(250)) {
    isLastRead ||= isOver() || (key !== undefined && hasFinished(run, key));
    for await (const [job, chunk] of reader.readNew()) await write(job, chunk);
    if (isLastRead) break;
  }
  if (options.json)
    answer(
      options,
      [...collected].map(([job, log]) => ({ job, log })),
      () => '',
    );
}

class LogReader {
  private readonly files = new Map<string, GrowingFile>();

  constructor(
    private readonly run: RunFolder,
    private readonly key: string | undefined,
  ) {}

  async *readNew(): AsyncGenerator<[job: string, chunk: Buffer]> {
    for (const { run, key, label } of jobsWithin(this.run, this.key)) {
      for (const { log } of run.attempts(key)) {
        const file = this.files.get(log) ?? new GrowingFile(log);
        this.files.set(log, file);
        for await (const chunk of file.read(() => undefined)) yield [label, chunk];
      }
    }
  }
}

type Writer = (job: string, chunk: Buffer) => void | Promise<void>;

function collectInto(logs: Map<string, string>): Writer {
  const decoder = new StringDecoder();
  return (job, chunk) => void logs.set(job, (logs.get(job) ?? '') + decoder.write(chunk));
}

function printer({ raw }: LogOptions, needsHeading: (job: string) => boolean): Writer {
  const decoder = new StringDecoder();
  let lastJob: string | undefined;
  return async (job, chunk) => {
    if (job !== lastJob && needsHeading(job))
      process.stdout.write(`${lastJob === undefined ? '' : '\n'}==> ${job} <==\n`);
    lastJob = job;
    await writeOut(raw ? chunk : printable(decoder.write(chunk)));
  };
}

function hasFinished(run: RunFolder, key: string): boolean {
  return handlerOf(run).hasResult?.(run, key) || latestVerdict(run, key)?.outcome === 'succeeded';
}
