import { closeSync, constants, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { unlessAbsent } from '../store/files.js';

/** Decoding this much holds up the worker's other runs for a few hundredths of a second. */
const chunkBytes = 128 * 1024;

/** A file that a job may still be writing. Each read gives only what is new. */
export class GrowingFile {
  /** How many bytes have been read. */
  offset = 0;
  /** The last of them. If they are no longer where they were, the file has been written afresh. */
  private landmark = Buffer.alloc(0);
  private writtenAt?: number;

  constructor(readonly path: string) {}

  /** Calls `onRestart` first if what was read before no longer holds, as when Lightning adds a column. */
  async *read(onRestart: () => void): AsyncGenerator<Buffer> {
    const file = this.open();
    if (file === undefined) return;
    const { descriptor, size } = file;
    this.writtenAt = file.writtenAt;
    try {
      const { offset, landmark } = this;
      if (offset > 0 && !landmark.equals(readAt(descriptor, offset - landmark.length, landmark.length))) {
        this.offset = 0;
        onRestart();
      }
      while (this.offset < size) {
        const chunk = readAt(descriptor, this.offset, Math.min(chunkBytes, size - this.offset));
        if (chunk.length === 0) return;
        this.offset += chunk.length;
        this.landmark = Buffer.from(chunk.subarray(-256));
        yield chunk;
        if (this.offset < size) await yieldTurn();
      }
    } finally {
      closeSync(descriptor);
    }
  }

  /** Since the last read. */
  hasChanged(): boolean {
    const { size = 0, mtimeMs } = unlessAbsent(() => statSync(this.path, { throwIfNoEntry: false })) ?? {};
    return size !== this.offset || mtimeMs !== this.writtenAt;
  }

  head(bytes: number): Buffer {
    const file = this.open();
    if (file === undefined) return Buffer.alloc(0);
    try {
      return readAt(file.descriptor, 0, bytes);
    } finally {
      closeSync(file.descriptor);
    }
  }

  private open(): { descriptor: number; size: number; writtenAt: number } | undefined {
    // Most jobs have no metrics file, and this way of learning so builds no error.
    if (!unlessAbsent(() => statSync(this.path, { throwIfNoEntry: false }))?.isFile()) return undefined;
    // A named pipe that has just been put in its place must not hold up the worker.
    const descriptor = unlessAbsent(() => openSync(this.path, constants.O_RDONLY | constants.O_NONBLOCK));
    if (descriptor === undefined) return undefined;
    const { size, mtimeMs } = fstatSync(descriptor);
    return { descriptor, size, writtenAt: mtimeMs };
  }
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
}
