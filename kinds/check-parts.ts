import { UserError } from '../domain/errors.js';
import { checkObjections, findRepeatedRun } from '../store/create-run.js';
import { hashText } from '../store/digests/hash.js';
import { checkLock, type PinOptions } from '../store/digests/pins.js';
import { findFollowed } from '../store/followed.js';
import type { Home } from '../store/home.js';
import type { RunFolder } from '../store/run-folder.js';
import { handlerOf } from './index.js';

/** Refuses now what making the folders of a campaign's steps would refuse days from now. */
export async function checkParts(home: Home, run: RunFolder, pins: PinOptions = {}): Promise<void> {
  const started = handlerOf(run).parts?.started(run);
  for (const part of (await handlerOf(run).parts?.drafts(run)) ?? []) {
    const { name, draft, file, followsPart } = part;
    if (started?.has(name)) continue;
    await inPart(part, async () => {
      checkObjections(draft, file);
      findRepeatedRun(home, draft);
      if (!followsPart) findFollowed(home, draft);
      await checkLock(home, draft, hashText(file.bytes), pins);
      await checkParts(home, draft, pins);
    });
  }
}

/** Puts the step's name before what the user must mend. */
export function inPart<T>({ name }: { name: string }, check: () => Promise<T>): Promise<T> {
  return check().catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(`${name}: ${error.message}`) : error;
  });
}
