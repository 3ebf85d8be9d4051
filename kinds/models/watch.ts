import { setTimeout as sleep } from 'node:timers/promises';
import { findModels } from './find.js';
import type { ModelRun } from './roster.js';

const lookEveryMs = 1000;
/** Looking takes at most this share of the time, however many files there are. */
const lookingShare = 0.02;
const longestGapMs = 30_000;

/** Looks for models until there is news. However long that takes, it adds nothing to the history. */
export async function watchModels(run: ModelRun, hasNews: () => boolean, signal: AbortSignal): Promise<void> {
  for (;;) {
    const began = Date.now();
    const { settlesInMs = Infinity } = await findModels(run);
    if (hasNews()) return;
    const gapMs = Math.min(longestGapMs, Math.max(lookEveryMs, (Date.now() - began) / lookingShare));
    await sleep(Math.min(gapMs, settlesInMs), undefined, { signal });
  }
}
