import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { replaceFile } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { scoringSuffix } from '../../store/scoring.js';
import type { Trial } from './rules/trial.js';

/** Finished trials are cached a page at a time, so that reading a long sweep does not open two files for each. */
export const trialsOnPage = 500;

/** A page that is missing, torn or from a later Node.js is simply absent. */
export function readPage(run: RunFolder, page: number): Trial[] | undefined {
  try {
    const trials = deserialize(readFileSync(pathOf(run, page))) as Trial[];
    return trials.length === trialsOnPage ? trials : undefined;
  } catch {
    return undefined;
  }
}

export function writePage(run: RunFolder, page: number, trials: readonly Trial[]): void {
  try {
    // V8's own format keeps NaN, and whole numbers apart from floats, at no cost in speed.
    replaceFile(pathOf(run, page), serialize(trials));
  } catch {
    // A reader may have no right to write here, and the trials' own files hold the facts.
  }
}

function pathOf(run: RunFolder, page: number): string {
  return run.path('cache', `trials-${page}${scoringSuffix(run)}.v8`);
}
