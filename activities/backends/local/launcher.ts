import type { Socket } from 'node:net';
import { uptime } from 'node:os';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import { execa } from 'execa';
import type { Environment } from '../../../domain/jobs/environment.js';
import { quote } from '../../../domain/jobs/shell.js';

/** A shell remembers each job that it has started, so none is kept for long. */
const shellLifeMs = 2000;

interface Shell {
  input: Writable;
  /** What to call when each script has ended, by its number. */
  endings: (() => void)[];
}

/** Starts scripts by way of a small shell, because forking the worker itself costs more than a short job does. */
export class Launcher {
  private shell?: Shell;

  constructor(private readonly environment: Environment) {}

  /** The script is outside the worker's session and has no pipes, so nothing that happens to the worker reaches it. */
  async start(script: string, variables: Environment, onEnd: () => void): Promise<void> {
    const { input, endings } = this.shell ?? (await this.startShell());
    const bootedAt = Math.round(Date.now() - 1000 * uptime());
    const assignments = Object.entries(variables).map(([name, value]) => `${name}=${quote(value)} `);
    const command = `${assignments.join('')}/bin/sh ${quote(script)} '' '' '' ${bootedAt} </dev/null >/dev/null 2>&1`;
    input.write(`(${command}; echo ${endings.push(onEnd) - 1}) &\n`);
  }

  private async startShell(): Promise<Shell> {
    const options = { detached: true, cleanup: false, reject: false, buffer: false, stderr: 'ignore' } as const;
    const subprocess = execa('/bin/sh', { ...options, cwd: '/', env: this.environment, extendEnv: false });
    if (subprocess.pid === undefined) throw new Error(`Could not start a process: ${(await subprocess).shortMessage}`);
    const shell: Shell = { input: subprocess.stdin, endings: [] };
    const retire = (): void => {
      if (this.shell === shell) this.shell = undefined;
      shell.input.end();
    };
    setTimeout(retire, shellLifeMs).unref();
    subprocess.once('exit', retire).unref();
    const lines = createInterface((subprocess.stdout as Socket).unref());
    lines.on('line', (number) => end(shell, Number(number)));
    lines.on('close', () => shell.endings.forEach((_, number) => end(shell, number)));
    return (this.shell = shell);
  }
}

function end({ endings }: Shell, number: number): void {
  endings[number]?.();
  endings[number] = () => undefined;
}
