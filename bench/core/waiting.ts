import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withClient } from '../../workers/client.js';
import { embeddedTarget } from '../../workers/connection.js';
import { secondsFor, type Service, type Workbench } from './workbench.js';

const [settlingSeconds, measuredSeconds] = [30, 45];
/** Polls then slow to one in 7.5 s, which they reach while they settle. */
const poll = 0.5;

/** A Slurm that keeps each job pending until the benchmark starts it, and notes each query. */
const standIns = {
  sbatch: `for word; do case $word in --job-name=*) name=\${word#*=} ;; esac; done
cat >/dev/null; echo "$name|$$|N/A|PENDING|0|main|1|Priority|" >>"\${0%/*}/queue"; echo $$`,
  squeue: 'echo 1 >>"${0%/*}/queries"; cat "${0%/*}/queue"',
  scancel: ': >"${0%/*}/queue"',
  scontrol: ':',
};

/** What one waiting run costs the service, and what twenty do. */
export async function waitingCost(bench: Workbench): Promise<void> {
  const [bin, { PATH }] = [join(bench.dir, 'slurm'), process.env];
  mkdirSync(bin);
  writeFileSync(join(bin, 'queue'), '');
  for (const [name, text] of Object.entries(standIns))
    writeFileSync(join(bin, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  process.env.PATH = `${bin}:${PATH}`;
  const service = await bench.longhaul<Service>('up');
  const names = Array.from({ length: 20 }, (_, index) => `waiting-${index}`);
  const spec = bench.spec('waiting', { kind: 'job', command: ['true'], backend: { type: 'slurm', poll: `${poll}s` } });
  const start = (name: string): Promise<unknown> => bench.longhaul('run', spec, '--name', name, '--detach');

  await start('waiting-0');
  const one = await measure(bench, service, names.slice(0, 1));
  for (const name of names.slice(1)) await start(name);
  const twenty = await measure(bench, service, names);
  console.log(`Twenty waiting runs take ${(twenty / one).toFixed(2)} times the CPU of one`);

  const stem = join(bench.dir, 'waiting/runs/waiting-0/jobs/job/attempt-1');
  const noticed = await secondsFor(async () => {
    writeFileSync(`${stem}.claim`, 'command=1 1\n');
    writeFileSync(`${stem}.exit`, `code=0\nwhy=\nended_ms=${Date.now()}\ncomplete=yes\n`);
    while (!existsSync(`${stem}.json`)) await sleep(20);
  });
  console.log(`From a job's exit record to its verdict: ${noticed.toFixed(1)} s`);
  writeFileSync(join(bin, 'queue'), '');
  for (const name of names.slice(1)) await bench.longhaul('cancel', name);
  process.env.PATH = PATH;
}

/** Returns the share of a core that the service took. */
async function measure(bench: Workbench, service: Service, names: string[]): Promise<number> {
  await sleep(settlingSeconds * 1000);
  const pids = [service.workerPid, service.serverPid, service.supervisorPid];
  const read = (): [number, number] => [
    pids.reduce((sum, pid) => sum + cpuSeconds(pid), 0),
    bench.numbersIn('slurm/queries').length,
  ];
  const [cpu, queries] = read();
  await sleep(measuredSeconds * 1000);
  const [cpuAfter, queriesAfter] = read();
  const share = (cpuAfter - cpu) / measuredSeconds;
  const perPoll = (queriesAfter - queries) / (measuredSeconds / (15 * poll));
  const perDay = (await heartbeatsPerDay(service, names[0] ?? '')).toFixed(0);
  console.log(
    `${names.length} waiting: ${(100 * share).toFixed(2)}% of a core, ${perPoll.toFixed(2)} queries a poll, ${perDay} heartbeats a day each`,
  );
  return share;
}

/** From the gap between the last heartbeat that the server had and the next. */
function heartbeatsPerDay({ address }: Service, name: string): Promise<number> {
  return withClient(embeddedTarget(address), async (client) => {
    const last = async (): Promise<number> => {
      const { pendingActivities } = (await client.workflow.getHandle(name).describe()).raw;
      return Number(pendingActivities?.[0]?.lastHeartbeatTime?.seconds);
    };
    const before = await last();
    while ((await last()) === before) await sleep(500);
    return 86_400 / ((await last()) - before);
  });
}

/** User and system time, with that of the commands that it has run. */
export function cpuSeconds(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fields = stat.slice(stat.lastIndexOf(') ') + 2).split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;
}
