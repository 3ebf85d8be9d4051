import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { smallWasmOption } from '../store/processes.js';

/** Node takes the option only as it starts, so under `ulimit -v` the command has to start again. */
export function needsRestart(): boolean {
  if (process.execArgv.includes(smallWasmOption)) return false;
  return /^Max address space +\d/m.test(readFileSync('/proc/self/limits', 'utf8'));
}

/** Returns the command's exit code. */
export async function restart(): Promise<number> {
  const args = [smallWasmOption, ...process.execArgv, ...process.argv.slice(1)];
  const { execa } = await import('execa');
  const command = execa(process.execPath, args, {
    stdio: 'inherit',
    reject: false,
    cleanup: false,
    forceKillAfterDelay: false,
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => command.kill(signal));
  const { exitCode, signal = 'SIGKILL' } = await command;
  return exitCode ?? 128 + constants.signals[signal];
}
