import { hostedJobs } from '../activities/write-off.js';
import { columns } from '../domain/format.js';
import { plural } from '../domain/text.js';
import { Home } from '../store/home.js';
import { readHosts } from '../store/hosts.js';
import { isPresent } from '../store/presence.js';
import { answer, type JsonOption } from './output.js';

export function hosts(options: JsonOption): void {
  const home = new Home();
  const [known, jobs] = [new Map(readHosts(home).map((host) => [host.worker.host, host])), hostedJobs(home)];
  const rows = [...new Set([...known.keys(), ...jobs.map(({ host }) => host)])].sort().map((name) => {
    const host = known.get(name);
    return {
      host: name,
      state: host === undefined ? 'no slots' : isPresent(host) ? 'serving' : 'silent',
      slots: host?.slots ?? null,
      jobs: jobs.filter((job) => job.host === name).length,
      lastSeen: host ? new Date(host.seenAt).toISOString() : null,
    };
  });
  const lines = rows.map(({ host, state, slots, jobs }) => [
    host,
    state,
    plural(jobs, 'job') + (slots === null ? '' : ` in ${plural(slots, 'slot')}`),
  ]);
  answer(options, rows, () => columns(lines).join('\n') || 'No host offers slots or has a local job.');
}
