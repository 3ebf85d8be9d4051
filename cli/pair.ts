import { UserError } from '../domain/errors.js';
import { hasEnded } from '../domain/lifecycle.js';
import { requestPair } from '../kinds/zoo/league.js';
import { Home } from '../store/home.js';
import { readTimetable } from '../store/timetable.js';
import type { JsonOption } from './output.js';
import { steer } from './steer.js';

export interface PairOptions extends JsonOption {
  times: string;
}

const mostTimes = 1000;

/** Queues a pair by hand. The names go into the run's folder, and no further. */
export async function pair(name: string, first: string, second: string, options: PairOptions): Promise<void> {
  const times = Number(options.times);
  if (!Number.isInteger(times) || times < 1 || times > mostTimes)
    throw new UserError(`--times must be a whole number from 1 to ${mostTimes}.`);
  const run = new Home().getRun(name).as('zoo');
  const { phase } = run.journal.controls();
  if (hasEnded(phase) && readTimetable(run) === undefined) {
    const advice =
      phase === 'completed'
        ? 'Start another zoo, and import its games.'
        : `"longhaul retry ${name}" takes it up again.`;
    throw new UserError(`${name} is ${phase}, so it plays no more pairs. ${advice}`);
  }
  await requestPair(run, first, second, times);
  await steer(name, options, { request: { type: 'refresh' } });
}
