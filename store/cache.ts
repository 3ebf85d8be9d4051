import { mkdirSync } from 'node:fs';
import { replaceFile } from './files.js';
import type { RunFolder } from './run-folder.js';

/** Replaces a file in the run's `cache` folder, which anyone may have deleted. */
export function writeCache(run: RunFolder, file: string, value: unknown): void {
  try {
    mkdirSync(run.path('cache'));
  } catch {
    // It is there already, or the write below says what is wrong. A recursive mkdir would bring a deleted run back.
  }
  replaceFile(run.path('cache', file), JSON.stringify(value));
}
