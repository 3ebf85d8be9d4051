import { readdirSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { errorCode, listFolder } from './files.js';

/** Names one process for good. A pid alone does not, because pids are reused. */
export interface ProcessId {
  host: string;
  boot: string;
  pid: number;
  /** In clock ticks since boot. */
  start: string;
}

/** WebAssembly otherwise reserves 10 GB of address space, which `ulimit -v` may forbid. As an argument, it reaches no job. */
export const smallWasmOption = '--disable-wasm-trap-handler';

let thisBoot: string | undefined;

function bootId(): string {
  return (thisBoot ??= readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim());
}

function readStat(pid: number | string): { state?: string; parent?: number; start?: string } {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(') ') + 2).split(' ');
    return { state: fields[0], parent: Number(fields[1]), start: fields[19] };
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ESRCH') return {};
    throw error;
  }
}

export function identify(pid = process.pid): ProcessId {
  return { host: hostname(), boot: bootId(), pid, start: readStat(pid).start ?? '' };
}

export function isOnThisHost({ host }: { host: string }): boolean {
  return host === hostname();
}

/** Whether the process runs on this host now. A zombie does not. */
export function isAlive(id: ProcessId): boolean {
  if (!isOnThisHost(id) || id.boot !== bootId()) return false;
  const { state, start } = readStat(id.pid);
  return start === id.start && state !== 'Z';
}

/** Whether any of its threads is computing, or waits for a core or a disk. */
export function isBusy({ pid }: ProcessId): boolean {
  return listFolder(`/proc/${pid}/task`).some((thread) => /[RD]/.test(readStat(`${pid}/task/${thread}`).state ?? ''));
}

/** Whether a signal has stopped it. */
export function isStopped({ pid }: ProcessId): boolean {
  return readStat(pid).state === 'T';
}

export function signalProcess(id: ProcessId, signal: NodeJS.Signals): void {
  if (isAlive(id)) send(id.pid, signal);
}

/** Signals the group that `leader` began, which may outlive it. Its pid cannot be reused while the group has members. */
export function signalGroup(leader: ProcessId, signal: NodeJS.Signals): void {
  if (!isOnThisHost(leader) || leader.boot !== bootId() || !(leader.pid > 1)) return;
  if ((readStat(leader.pid).start ?? leader.start) === leader.start) send(-leader.pid, signal);
}

/** Kills what a wrapper's command has left: each process with its mark, and all that those have started. */
export function killDescendants(wrapper: ProcessId): void {
  if (!isOnThisHost(wrapper) || wrapper.boot !== bootId()) return;
  killMarked(`LONGHAUL_JOB=${wrapper.pid}-${wrapper.start}:`);
}

/** Kills this host's jobs whose folders lie at or under `dir`. Their wrappers then end by themselves. */
export function killJobsWritingTo(dir: string): void {
  killMarked(`LONGHAUL_OUT=${dir}/`);
}

function killMarked(mark: string): void {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  const members = new Set(pids.filter((pid) => environmentOf(pid).includes(mark)));
  const children = members.size > 0 ? pids.map((pid) => ({ pid, parent: parentOf(pid) })) : [];
  for (const member of members) for (const { pid, parent } of children) if (parent === member) members.add(pid);
  for (const pid of members) send(pid, 'SIGKILL');
}

/** Other users' processes are closed to us, and are none of ours. */
function environmentOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'latin1');
  } catch {
    return '';
  }
}

function parentOf(pid: number): number | undefined {
  try {
    return readStat(pid).parent;
  } catch {
    return undefined;
  }
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
  }
}
