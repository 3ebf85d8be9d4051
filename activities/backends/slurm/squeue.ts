import type { Cause } from '../../../domain/jobs/verdict.js';
import type { TaskStatus } from '../backend.js';
import type { Sighting } from '../scheduler/stub.js';
import { askForLess } from './refusals.js';

const columns = ['Name', 'ArrayJobID', 'ArrayTaskID', 'State', 'exit_code', 'Partition', 'NumNodes', 'Reason'];

/** Not `--json`, which answers with no jobs and no error while the controller is down. */
export function squeueArguments(user: number): string[] {
  const format = columns.map((column) => `${column}:|`).join(',');
  return ['--noheader', '--all', '--federation', '--array', '--states=all', `--user=${user}`, `--Format=${format}`];
}

/** Any other state, such as one that a later Slurm adds, may still have processes. */
const endings: Record<string, { cause?: Cause; words: string }> = {
  COMPLETED: { words: 'completed' },
  FAILED: { words: 'failed' },
  CANCELLED: { words: 'was cancelled' },
  DEADLINE: { words: 'missed its deadline' },
  TIMEOUT: { words: 'reached its time limit', cause: 'wall-limit' },
  OUT_OF_MEMORY: { words: 'ran out of memory', cause: 'out-of-memory' },
  PREEMPTED: { words: 'was pre-empted', cause: 'preempted' },
  NODE_FAIL: { words: 'had a node failure', cause: 'node-failure' },
  BOOT_FAIL: { words: 'had a node that failed to boot', cause: 'node-failure' },
};
const waitingStates = /^(PENDING|REQUEUE|RESV_DEL_HOLD|SPECIAL_EXIT)/;

/** Not InvalidAccount, which Slurm 23.11 without accounting gives to healthy jobs. sbatch refuses a wrong account. */
const neverInAnyPartition = /^(InvalidQOS|DependencyNeverSatisfied)$/;
/** Each partition has its own nodes, and may have its own QOS and associations. */
const neverInThisPartition =
  /^(Partition(Config|TimeLimit)|BadConstraints|(Account|QOS)NotAllowed|MaxMemPerLimit|QOSMin\w+|(QOS|Assoc)Max\w+Per(Job|Node)\w*)$/;

/** The jobs whose names start with `prefix`. */
export function parseSqueue(output: string, prefix: string): Sighting[] {
  const rows = output.split('\n').flatMap((line) => (line.startsWith(prefix) ? [line.split('|')] : []));
  // In a federation, a REVOKED copy says only that another cluster has the job. Alone, it may still be running there.
  const jobs = new Set(rows.flatMap(([, job, , state]) => (state === 'REVOKED' ? [] : job)));
  return rows.filter(([, job, , state]) => state !== 'REVOKED' || !jobs.has(job)).map(sightingOf);
}

function sightingOf(row: readonly string[]): Sighting {
  const [batch = '', job = '', task = '', state = '', exit = '', partition = '', nodes = '', reason = ''] = row;
  const isArray = /^\d+$/.test(task);
  const id = isArray ? `${job}_${task}` : job;
  const exitCode = exitCodeOf(exit);
  const status = waitingStates.test(state)
    ? waiting(reason, partition, parseInt(nodes))
    : (ending(id, state, state === 'FAILED' ? failureDetail(reason, exitCode) : '') ?? { state: 'running' });
  return { ...status, batch, task: isArray ? Number(task) : 0, id, exitCode };
}

/** squeue prints CODE:SIGNAL from Slurm 23.02 on, and the raw wait status before. */
function exitCodeOf(exit: string): number | undefined {
  const [code, signal] = exit.includes(':') ? exit.split(':').map(Number) : [Number(exit) / 256, Number(exit) % 256];
  return signal === 0 ? code : undefined;
}

/** How jobs ended, by id, from `sacct --format=JobID,State`. */
export function parseSacct(output: string): Map<string, TaskStatus> {
  const rows = output.split('\n').map((line) => line.split(/[| ]/));
  return new Map(
    rows.flatMap(([id = '', state = '']) => {
      const status = ending(id, state, '');
      return status ? [[id, status]] : [];
    }),
  );
}

function waiting(reason: string, partition: string, nodes: number): TaskStatus {
  // A job that may run in several partitions shows the reason of only one. One node is over no limit: it is just down.
  const fitsNoPartition =
    !partition.includes(',') && (neverInThisPartition.test(reason) || (reason === 'PartitionNodeLimit' && nodes > 1));
  if (fitsNoPartition || neverInAnyPartition.test(reason)) {
    const remedy = /Account|QOS(NotAllowed)?$/.test(reason) ? 'Correct backend.account or backend.qos.' : askForLess;
    return { state: 'waiting', reason: `Slurm can never start it in ${partition} (${reason})`, remedy };
  }
  const state = /held/i.test(reason) ? 'held' : 'pending';
  return { state: 'waiting', reason: `${state} in Slurm${reason === 'None' ? '' : ` (${reason})`}` };
}

function ending(id: string, state: string, detail: string): TaskStatus | undefined {
  const { words, cause } = endings[state] ?? {};
  return words ? { state: 'ended', reason: `Slurm job ${id} ${words} (${state}${detail})`, cause } : undefined;
}

function failureDetail(reason: string, exitCode: number | undefined): string {
  return exitCode ? `, exit code ${exitCode}` : `, ${reason}`;
}
