import { keyFromUser, unitOf } from '../domain/jobs/keys.js';
import { hasEnded } from '../domain/lifecycle.js';
import { handlerOf } from '../kinds/index.js';
import type { JsonOption } from './output.js';
import { steer } from './steer.js';

/** Kills the jobs of a run or of one trial, and answers once they are gone. */
export function cancel(name: string, trial: string | undefined, options: JsonOption): Promise<void> {
  if (trial === undefined)
    return steer(name, options, {
      request: { type: 'cancel' },
      until: (run) => hasEnded(run.journal.controls().phase),
    });
  const key = unitOf(keyFromUser(trial));
  return steer(name, options, {
    request: { type: 'cancelTrial', argument: key },
    // A trial that is still waiting for a slot has nothing to kill.
    until: (run) => run.jobKeys(key).length === 0 || handlerOf(run).hasResult?.(run, key) === true,
  });
}
