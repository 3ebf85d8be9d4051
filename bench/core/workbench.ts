import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const cliPath = fileURLToPath(new URL('../../cli/main.js', import.meta.url));

const reportMemory = `--import=data:text/javascript,process.on('exit',()=>console.error('rss',process.resourceUsage().maxRSS))`;

export interface Service {
  address: string;
  workerPid: number;
  serverPid: number;
  supervisorPid: number;
}

/** A home and a folder of their own, in which a benchmark drives the built CLI. */
export class Workbench {
  readonly dir = mkdtempSync(join(tmpdir(), 'longhaul-bench-'));
  readonly env = { LONGHAUL_HOME: join(this.dir, 'home') };

  constructor(private readonly cli = cliPath) {}

  async longhaul<T>(...args: string[]): Promise<T> {
    const { stdout } = await execa(process.execPath, [this.cli, ...args, '--json'], { env: this.env });
    return JSON.parse(stdout) as T;
  }

  async peakMegabytes(...args: string[]): Promise<number> {
    const { stderr } = await execa(process.execPath, [reportMemory, this.cli, ...args], { env: this.env });
    return Number([...stderr.matchAll(/rss (\d+)/g)].at(-1)?.[1]) / 1024;
  }

  /** Writes `NAME/spec.json`, whose run is named `NAME-spec`. */
  spec(name: string, spec: object): string {
    mkdirSync(join(this.dir, name), { recursive: true });
    writeFileSync(join(this.dir, name, 'spec.json'), JSON.stringify(spec));
    return join(this.dir, name, 'spec.json');
  }

  /** The numbers that jobs have written to a file, one to a line. */
  numbersIn(path: string): number[] {
    try {
      return readFileSync(join(this.dir, path), 'utf8').split('\n').slice(0, -1).map(Number);
    } catch {
      return [];
    }
  }

  async untilWritten(path: string, count: number): Promise<number> {
    while (this.numbersIn(path).length < count) await sleep(50);
    return this.numbersIn(path)[count - 1] as number;
  }

  async close(): Promise<void> {
    await this.longhaul('down');
    rmSync(this.dir, { recursive: true });
  }
}

export function randomSweep(trials: number, concurrency: number, command: string[]): object {
  return {
    method: 'random',
    run_cap: trials,
    concurrency,
    command,
    metric: { name: 'loss' },
    parameters: { x: { min: 0.5, max: 1.5 } },
  };
}

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export async function medianOf(times: number, measure: (time: number) => Promise<number>): Promise<number> {
  const results: number[] = [];
  for (let time = 0; time < times; time++) results.push(await measure(time));
  return results.sort((a, b) => a - b)[Math.floor(times / 2)] as number;
}
