import { open } from 'node:fs/promises';
import { errorCode } from '../../store/files.js';

const chunkBytes = 1024 * 1024;

/** A file that a job may still be writing. Each read gives only what is new. */
export class GrowingFile {
  private offset = 0;
  /** The last bytes read. If they are no longer where they were, the file has been written afresh. */
  private landmark = Buffer.alloc(0);

  constructor(readonly path: string) {}

  /** Calls `onRestart` first if what was read before no longer holds, as when Lightning adds a column. */
  async *read(onRestart: () => void): AsyncGenerator<Buffer> {
    const file = await open(this.path).catch((error: unknown) => {
      if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'ENOTDIR') throw error;
    });
    if (file === undefined) return;
    try {
      const stats = await file.stat();
      if (!stats.isFile()) return;
      const readAt = async (position: number, length: number): Promise<Buffer> => {
        const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
        return buffer.subarray(0, bytesRead);
      };
      if (
        this.offset > 0 &&
        !this.landmark.equals(await readAt(this.offset - this.landmark.length, this.landmark.length))
      ) {
        this.offset = 0;
        onRestart();
      }
      while (this.offset < stats.size) {
        const chunk = await readAt(this.offset, Math.min(chunkBytes, stats.size - this.offset));
        if (chunk.length === 0) return;
        this.offset += chunk.length;
        this.landmark = Buffer.from(chunk.subarray(-256));
        yield chunk;
      }
    } finally {
      await file.close();
    }
  }
}
