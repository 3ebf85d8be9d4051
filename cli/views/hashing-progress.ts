import { createLogUpdate } from 'log-update';
import { progressBar } from '../../domain/format.js';
import { say } from '../output.js';

/** Shows how far hashing has got: a bar on a terminal, and elsewhere a line every few seconds. */
export function hashingProgress(): (bytesDone: number, bytesInAll: number) => void {
  const update = createLogUpdate(process.stderr, { showCursor: true });
  const megabytes = (bytes: number): string => Math.round(bytes / 1e6).toLocaleString('en-US');
  let nextLineAt = 0;
  return (done, total) => {
    const text = `${megabytes(done)} of ${megabytes(total)} MB hashed`;
    if (process.stderr.isTTY) return done < total ? update(`${progressBar(done / total)} ${text}`) : update.clear();
    if (done < total && Date.now() < nextLineAt) return;
    nextLineAt = Date.now() + 5000;
    say(text);
  };
}
