import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { UserError } from '../../domain/errors.js';

const main = fileURLToPath(new URL('../main.js', import.meta.url));

/** Runs another Longhaul command, silently. Throws the error that it reports, if any. */
export async function runSelf(args: readonly string[]): Promise<void> {
  const { stdout, stderr, shortMessage } = await execa(process.execPath, [main, ...args, '--json'], { reject: false });
  if (stdout === '') throw new Error(stderr || shortMessage);
  const { error } = JSON.parse(stdout) as { error?: string };
  if (error !== undefined) throw new UserError(error);
}
