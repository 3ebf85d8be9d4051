#!/usr/bin/env node
import { CommanderError } from '@commander-js/extra-typings';
import { UserError } from '../domain/errors.js';
import { explainFault } from '../store/faults.js';
import { errorCode } from '../store/files.js';
import { needsRestart, restart } from './address-space.js';
import { answer, say } from './output.js';
import { program } from './usage/index.js';

// A reader such as `head` may go away at any time.
process.stdout.on('error', (error) => (errorCode(error) === 'EPIPE' ? process.exit() : fail(error)));

try {
  if (needsRestart()) process.exitCode = await restart();
  else await program.parseAsync();
} catch (error) {
  fail(error);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const message = explainFault(error) + temporalsReason(error);
  if (!(error instanceof CommanderError))
    say(process.env.LONGHAUL_DEBUG && error instanceof Error ? `${error.stack}` : `longhaul: ${message}`);
  if (process.argv.includes('--json') && process.stdout.writable) answer({ json: true }, { error: message }, () => '');
  process.exitCode =
    error instanceof UserError ? error.exitCode : error instanceof CommanderError || errorCode(error) ? 2 : 1;
}

/** Temporal's client says only which call failed, and keeps why in the cause. */
function temporalsReason(error: unknown): string {
  const { details } = ((error as Error | undefined)?.cause ?? {}) as { details?: unknown };
  return typeof details === 'string' ? `: ${details}. "longhaul doctor" checks the connection to Temporal.` : '';
}
