import { execa } from 'execa';
import { explainFault } from '../../store/faults.js';

/** What one check found. Anything short of `ok` says what to do about it. */
export type Finding =
  { status: 'ok'; detail: string } | { status: 'warning' | 'failed'; detail: string; remedy: string };

export const ok = (detail: string): Finding => ({ status: 'ok', detail });
export const warning = (detail: string, remedy: string): Finding => ({ status: 'warning', detail, remedy });
export const failure = (detail: string, remedy: string): Finding => ({ status: 'failed', detail, remedy });

const patienceSeconds = 20;

/** What a program prints. Throws its own complaint if it fails or hangs. */
export async function ask(program: string, ...args: string[]): Promise<string> {
  const result = await execa(program, args, { reject: false, stdin: 'ignore', timeout: patienceSeconds * 1000 });
  if (result.timedOut) throw new Error(`${program} gave no answer in ${patienceSeconds} s`);
  if (!result.failed) return result.stdout.trim();
  const complaint = (result.stderr || result.stdout).trim().split('\n').slice(0, 2).join(' ');
  throw new Error(complaint || result.shortMessage?.split('\n')[0]);
}

/** Turns an error into a failure, so that one broken check does not hide the others. */
export async function orFailure(remedy: string, check: () => Finding | Promise<Finding>): Promise<Finding> {
  try {
    return await check();
  } catch (error) {
    return failure(explainFault(error), remedy);
  }
}
