import { execa } from 'execa';
import type { Environment } from '../../../domain/jobs/environment.js';
import type { SchedulerSettings } from '../../../domain/spec/backend.js';
import { lookForProgram } from '../../programs.js';
import { Refusal, type BackendContext, type Batch, type Pace } from '../backend.js';
import { lagSeconds } from './file-system.js';
import { shareQuery } from './shared-query.js';

export interface CallOptions {
  input?: string;
  cwd?: string;
  /** Ends the command as soon as it prints this, where it would otherwise sleep and try again by itself. */
  giveUpOn?: RegExp;
  /** For a command that gives its answer there. */
  withStderr?: boolean;
}

/** A scheduler's command failed. The message is its complaint, on one line. */
export class CallError extends Error {
  constructor(
    message: string,
    /** If it did not come to an end by itself, the scheduler may have done what was asked. */
    readonly wasAnswered: boolean,
    /** All of it, where the message is only its end. */
    readonly complaint: string = message,
  ) {
    super(message);
  }
}

const slowestPollFactor = 15;

/** What the backends for schedulers have in common: a pace, and commands that always come to an end. */
export abstract class Scheduler {
  readonly pace: Pace;
  readonly explainsEndings = true;
  private readonly timeoutSeconds: number;

  constructor(
    { poll, submit_gap, command_timeout }: SchedulerSettings,
    protected readonly context: BackendContext,
  ) {
    this.pace = { pollMs: [poll * 1000, poll * 1000 * slowestPollFactor], submitGapMs: submit_gap * 1000 };
    this.timeoutSeconds = command_timeout;
  }

  lagMs(batch: Batch): number {
    return lagSeconds(this.context.run, batch) * 1000;
  }

  protected get environment(): Environment {
    return this.context.environment;
  }

  /** As `call`, for a listing of the jobs of all runs. They share any answer that was asked for after `since`. */
  protected query(program: string, args: readonly string[], since = performance.now()): Promise<string> {
    const { environment } = this;
    const { found = program } = lookForProgram(program, environment.PATH, this.context.run.specDir);
    return shareQuery([found, ...args], environment, since, () => this.call(program, args));
  }

  /** Runs one of the scheduler's commands as the shell that started the run would, and returns what it printed. */
  protected async call(program: string, args: readonly string[], options: CallOptions = {}): Promise<string> {
    const { input = '', cwd = '/', giveUpOn } = options;
    const env = this.environment;
    const { found: path, fault } = lookForProgram(program, env.PATH, this.context.run.specDir);
    if (path === undefined) throw fault ?? missingCommand(program);

    // Sites often put a script in front of these commands, so the whole group is ended.
    const command = execa(path, args, { input, cwd, env, extendEnv: false, detached: true, reject: false });
    let isLate = false;
    const end = (): void => endGroup(command.pid);
    const timer = setTimeout(() => ((isLate = true), end()), this.timeoutSeconds * 1000);
    command.stderr?.on('data', (chunk) => giveUpOn?.test(String(chunk)) && end());
    const { failed, exitCode, stdout, stderr, shortMessage } = await command.finally(() => clearTimeout(timer));

    if (!failed) return options.withStderr ? `${stdout}\n${stderr}` : stdout;
    if (isLate) throw new CallError(`${program} gave no answer in ${this.timeoutSeconds} s`, false);
    const complaint = stderr || stdout || shortMessage || '';
    throw new CallError(oneLine(complaint), exitCode !== undefined, complaint);
  }
}

export function missingCommand(program: string): Refusal {
  return new Refusal(
    `${program} was not found on PATH`,
    'Start the run from a shell in which it works, as on a login node, or choose another backend.',
  );
}

function endGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, 'SIGKILL');
  } catch {
    // It has just ended.
  }
}

function oneLine(text: string): string {
  const lines = text.split('\n').map((line) => line.trim());
  return [...new Set(lines.filter(Boolean))].slice(-6).join('; ').slice(0, 1000);
}
