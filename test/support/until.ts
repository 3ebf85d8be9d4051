import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for `look` to give something truthy. The limit only ends a test that would hang: nothing is timed. */
export async function until(what, look, limitMs = 120_000) {
  for (const giveUpAt = Date.now() + limitMs; Date.now() < giveUpAt; await sleep(25)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting until ${what}`);
}
