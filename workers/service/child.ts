import { closeSync, openSync, readSync, renameSync, statSync } from 'node:fs';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type Options } from 'execa';
import { UserError } from '../../domain/errors.js';
import { identify, isAlive, signalProcess, smallWasmOption, type ProcessId } from '../../store/processes.js';

const largestLog = 20 * 1024 * 1024;
const readBytes = 256 * 1024;

export const node = [process.execPath, smallWasmOption];

/** A process that writes to a log file and outlives its parent. */
export interface Child {
  id: ProcessId;
  exited: Promise<unknown>;
  /** Waits until it has printed `line`. If it exits first, throws the last thing that it said. */
  untilPrinted(line: RegExp): Promise<void>;
  lastWords(): string;
  /** What it has printed since the last call. */
  readOn(): string;
  /** Gives it an open connection, if it was started with `ipc`. */
  handOver(socket: Socket, message: number): void;
  /** These two need `ipc` too. */
  ping(): void;
  onAnswer(listener: () => void): void;
}

export function startChild(
  name: string,
  argv: string[],
  log: string,
  options: Pick<Options, 'env' | 'extendEnv' | 'ipc'> = {},
): Child {
  if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) > largestLog) renameSync(log, `${log}.old`);
  const descriptor = openSync(log, 'a', 0o600);
  const offset = statSync(log).size;
  const [file = '', ...args] = argv;
  // execa's types know only the standard descriptors, but it passes any on.
  const output = descriptor as 1;
  const subprocess = execa(file, args, {
    detached: true,
    cleanup: false,
    reject: false,
    buffer: false,
    cwd: '/',
    ...options,
    stdio: ['ignore', output, output],
  });
  subprocess.unref();
  closeSync(descriptor);

  let unread = offset;
  let ending: string | undefined;
  const exited = subprocess.then(
    ({ signal, exitCode, originalMessage }) => (ending = originalMessage || signal || `exit code ${exitCode}`),
  );
  const lastWords = (): string => {
    const lines = readFrom(log, offset).trim().split('\n');
    const said = lines.findLast((line) => /^(\w*error|longhaul|panic)\b/i.test(line)) ?? lines.at(-1);
    if (said?.startsWith('longhaul: ')) return said.slice('longhaul: '.length);
    return `The ${name} did not start: ${said?.replace(/^error: /i, '') || ending} (see ${log})`;
  };
  return {
    id: identify(subprocess.pid ?? 0),
    exited,
    lastWords,
    readOn() {
      const size = statSync(log).size;
      const text = readFrom(log, Math.max(unread, size - readBytes));
      unread = size;
      return text;
    },
    handOver: (socket, message) => void subprocess.send(message, socket, () => socket.destroy()),
    ping: () => void subprocess.send('ping', () => undefined),
    onAnswer: (listener) => void subprocess.on('message', listener),
    async untilPrinted(line) {
      while (!line.test(readFrom(log, offset))) {
        if (ending !== undefined) throw new UserError(lastWords());
        await sleep(25);
      }
    },
  };
}

export function isUp(child: Child | undefined): boolean {
  return child !== undefined && isAlive(child.id);
}

/** Asks the process to end, kills it if it has not after `graceMs`, and waits until it is gone. */
export async function endProcess(id: ProcessId | undefined, graceMs: number): Promise<void> {
  if (id === undefined) return;
  const killAt = Date.now() + graceMs;
  for (signalProcess(id, 'SIGTERM'); isAlive(id); await sleep(20)) {
    if (Date.now() >= killAt) signalProcess(id, 'SIGKILL');
  }
}

function readFrom(path: string, position: number): string {
  const descriptor = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(readBytes);
    return buffer.toString('utf8', 0, readSync(descriptor, buffer, { position }));
  } finally {
    closeSync(descriptor);
  }
}
