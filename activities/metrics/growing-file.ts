import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { unlessAbsent } from '../../store/files.js';

const chunkBytes = 1024 * 1024;

/** A file that a job may still be writing. Each read gives only what is new. */
export class GrowingFile {
  private offset = 0;
  /** The last bytes read. If they are no longer where they were, the file has been written afresh. */
  private landmark = Buffer.alloc(0);

  constructor(readonly path: string) {}

  /** Calls `onRestart` first if what was read before no longer holds, as when Lightning adds a column. */
  async *read(onRestart: () => void): AsyncGenerator<Buffer> {
    // A named pipe in its place must not hold up the worker.
    const file = unlessAbsent(() => openSync(this.path, constants.O_RDONLY | constants.O_NONBLOCK));
    if (file === undefined) return;
    try {
      const stats = fstatSync(file);
      if (!stats.isFile()) return;
      const readAt = (position: number, length: number): Buffer => {
        const buffer = Buffer.allocUnsafe(length);
        return buffer.subarray(0, readSync(file, buffer, 0, length, position));
      };
      if (this.offset > 0 && !this.landmark.equals(readAt(this.offset - this.landmark.length, this.landmark.length))) {
        this.offset = 0;
        onRestart();
      }
      while (this.offset < stats.size) {
        const chunk = readAt(this.offset, Math.min(chunkBytes, stats.size - this.offset));
        if (chunk.length === 0) return;
        this.offset += chunk.length;
        this.landmark = Buffer.from(chunk.subarray(-256));
        yield chunk;
        if (this.offset < stats.size) await yieldTurn();
      }
    } finally {
      closeSync(file);
    }
  }
}
