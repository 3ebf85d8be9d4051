import { jobEnvironment, type Environment } from '../domain/jobs/environment.js';
import { keysOfEveryLaunch, launchesAlike } from '../domain/jobs/launch-settings.js';
import { hasEnded } from '../domain/lifecycle.js';
import type { Difference } from '../domain/spec/overrides.js';
import { plural } from '../domain/text.js';
import { liveJobs } from '../store/live-jobs.js';
import type { RunFolder } from '../store/run-folder.js';
import { handlerOf } from './index.js';

/** By their names alone, as any value may be a secret. */
export function environmentChange(old: Environment, shell: NodeJS.ProcessEnv): Difference[] {
  const fresh = jobEnvironment(shell);
  const names = Object.keys({ ...old, ...fresh })
    .filter((name) => old[name] !== fresh[name])
    .sort();
  return names.length === 0 ? [] : [{ key: '--env', after: names.join(' ') }];
}

/** What an amendment does to the jobs of any kind of run. */
export function effectsOnJobs(before: RunFolder, after: RunFolder, changed: readonly string[]): string[] {
  const handler = handlerOf(before);
  const reachesAll = changed.some((key) => keysOfEveryLaunch.includes(key));
  const pairs = after.spec.jobs.map((job, index) => [before.spec.jobs[index] ?? job, job] as const);
  if (!reachesAll && pairs.every(([was, is]) => launchesAlike(was, is) && was.retries === is.retries)) return [];
  if (hasEnded(before.journal.controls().phase))
    return [`The new settings apply to whatever runs next, and to "longhaul retry ${before.name}".`];

  const live = liveJobs(before).filter(
    ({ job }) => reachesAll || !launchesAlike(handler.settingsOf(before, job), handler.settingsOf(after, job)),
  );
  const queued = live.filter(({ state }) => state === 'waiting').length;
  const running = live.length - queued;
  return [
    'The new settings apply to the jobs that start from now on.',
    ...(running > 0 ? [`${plural(running, 'running job')} will finish as launched.`] : []),
    ...(queued > 0 ? [`${plural(queued, 'queued job')} will be submitted again.`] : []),
  ];
}
