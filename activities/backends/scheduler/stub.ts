import { dirname } from 'node:path';
import { quote } from '../../../domain/jobs/shell.js';
import type { AttemptFiles } from '../../../store/attempt.js';
import { taskListPath } from '../../../store/batches.js';
import { createOnce } from '../../../store/files.js';
import type { RunFolder } from '../../../store/run-folder.js';
import type { Batch, TaskStatus } from '../backend.js';
import { lagSeconds } from './file-system.js';

const unseenCode = 97;

/**
 * All the shell text that a scheduler is given. It waits for the run folder to show, and hands over to its task's script.
 * Its arguments are `stubArguments`, the task's number and the scheduler's id for it.
 * It has no `$(`, which HTCondor and Kubernetes would take for a macro of their own.
 */
export const stub = [
  'list=`printf %b "$1"` tries=$2 task=$4',
  'until [ -r "$list" ] && . "$list" && [ -r "$script" ] && [ -w "${script%/*}" ]',
  `do [ $tries -gt 0 ] || exit ${unseenCode}`,
  'tries=`expr $tries - 1`',
  'sleep 1',
  'done',
  'exec /bin/sh "$script" run "$3" "$5"',
].join('; ');

/** Words that no scheduler gives a meaning to, whatever the run folder is called. */
export function stubArguments(run: RunFolder, batch: Batch): string[] {
  const path = taskListPath(run, batch.name).replace(/[^\w/.-]+/g, (text) =>
    [...Buffer.from(text)].map((byte) => `\\0${byte.toString(8).padStart(3, '0')}`).join(''),
  );
  return [path, String(Math.ceil(lagSeconds(run, batch))), String(Date.now())];
}

export async function writeTaskList(run: RunFolder, { name, attempts }: Batch): Promise<void> {
  const cases = attempts.map(({ script }, task) => `  ${task}) script=${quote(script)} ;;`);
  await createOnce(taskListPath(run, name), ['case $task in', ...cases, 'esac', ''].join('\n'));
}

/** What one of a scheduler's jobs says about one task. */
export interface Sighting extends TaskStatus {
  batch: string;
  task: number;
  /** As the wrapper writes it in its claim. */
  id: string;
  exitCode?: number;
}

/** The status of each task of each batch. A task that was submitted twice has ended only when both copies have. */
export function statusesOf(
  batches: readonly Batch[],
  sightings: readonly Sighting[],
  unseenRemedy: string,
): TaskStatus[][] {
  const byTask = new Map<string, Sighting[]>();
  for (const sighting of sightings) {
    const key = `${sighting.batch} ${sighting.task}`;
    byTask.set(key, [...(byTask.get(key) ?? []), sighting]);
  }
  return batches.map(({ name, attempts }) =>
    attempts.map((attempt, task) => statusOf(attempt, byTask.get(`${name} ${task}`) ?? [], unseenRemedy)),
  );
}

function statusOf(attempt: AttemptFiles, copies: readonly Sighting[], unseenRemedy: string): TaskStatus {
  const live = copies.find(({ state }) => state === 'running') ?? copies.find(({ state }) => state === 'waiting');
  if (live !== undefined || copies.length === 0) return live ?? { state: 'ended' };

  const owner = attempt.claim()?.schedulerId;
  if (owner !== undefined) return copies.find(({ id }) => id === owner) ?? { state: 'ended' };
  const [first] = copies as [Sighting];
  if (first.exitCode !== unseenCode) return first;
  const reason = `${first.reason}, as its node cannot see or write to ${dirname(attempt.script)}`;
  return { state: 'ended', reason, remedy: unseenRemedy };
}
