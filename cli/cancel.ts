import { keyFromUser, unitOf } from '../domain/jobs/keys.js';
import { hasEnded } from '../domain/lifecycle.js';
import { handlerOf } from '../kinds/index.js';
import { Home } from '../store/home.js';
import { answer, type JsonOption } from './output.js';
import { abandon, isGone } from './running/gone.js';
import { steer } from './steer.js';

/** Kills the jobs of a run or of one trial, and answers once they are gone. */
export async function cancel(name: string, trial: string | undefined, options: JsonOption): Promise<void> {
  const home = new Home();
  if (trial === undefined && isGone(home, name)) {
    await abandon(home, name);
    const dir = home.folderOf(name);
    return answer(options, { name, dir, state: 'cancelled' }, () => `${dir} is gone. The jobs of ${name} are ended.`);
  }
  if (trial === undefined)
    return steer(name, options, {
      request: { type: 'cancel' },
      until: (run) => hasEnded(run.journal.controls().phase),
    });
  const run = home.getRun(name);
  const key = handlerOf(run).parts ? trial : unitOf(keyFromUser(trial));
  return steer(name, options, {
    request: { type: 'cancelTrial', argument: key },
    // A trial that is still waiting for a slot has nothing to kill.
    until: (run) =>
      handlerOf(run).hasResult?.(run, key) === true || (!handlerOf(run).parts && run.jobKeys(key).length === 0),
  });
}
