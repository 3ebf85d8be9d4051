import { UserError } from '../domain/errors.js';
import { noticeFolderOf } from '../kinds/notices.js';
import type { AttemptFiles } from '../store/attempt.js';
import { liveAttempts } from '../store/batches.js';
import type { Home } from '../store/home.js';
import { readHosts, removeHost } from '../store/hosts.js';
import { isPresent, readPresence } from '../store/presence.js';
import { isOnThisHost } from '../store/processes.js';

export interface HostedJob {
  run: string;
  host: string;
  files: AttemptFiles;
}

/** The local jobs of all of a home's runs that have started and have left no exit record. */
export function hostedJobs(home: Home): HostedJob[] {
  const runs = home.readableRuns();
  return [...runs, ...runs.flatMap((run) => noticeFolderOf(run) ?? [])].flatMap((run) =>
    liveAttempts(run).flatMap((ref) => {
      const files = run.attempt(ref);
      const { wrapper, schedulerId } = files.claim() ?? {};
      const isOpen = wrapper && schedulerId === undefined && !files.exitRecord() && !files.isGone();
      return isOpen ? [{ run: run.name, host: wrapper.host, files }] : [];
    }),
  );
}

/** Takes the user's word that a host is gone for good, which nothing here can prove. Returns the jobs that are lost. */
export async function writeOff(home: Home, host: string): Promise<HostedJob[]> {
  const known = readHosts(home).find(({ worker }) => worker.host === host);
  const jobs = hostedJobs(home).filter((job) => job.host === host);
  const signs = [known, ...home.readableRuns().map(readPresence)];
  if (isOnThisHost({ host }) || signs.some((sign) => sign?.worker.host === host && isPresent(sign)))
    throw new UserError(`${host} is still there. Write off only a host that is gone; "longhaul cancel" ends jobs.`);
  if (known === undefined && jobs.length === 0)
    throw new UserError(`There is no host named ${host}. "longhaul hosts" lists them.`);

  for (const { files } of jobs) {
    await files.forbid('abandoned');
    await files.markGone();
  }
  if (known) removeHost(home, host);
  return jobs;
}
