import type { ProbeTrainSpec } from '../../domain/spec/probe-train.js';
import { readRecord, recordOnce } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import type { Measurements, Schedule } from './rules/schedule.js';

export type ProbeTrainRun = RunFolder<ProbeTrainSpec>;

export interface BudgetRecord {
  seconds: number;
  startedAt: string;
  /** Before any time in a scheduler's queue is added. */
  deadline: string;
}

export interface ScheduleRecord extends Schedule {
  chosenAt: string;
  secondsLeft: number;
  expectedSeconds: number;
  measurements: Measurements;
}

export function readBudget(run: RunFolder): BudgetRecord | undefined {
  return readRecord(run.path('budget.json'));
}

/** Starts the clock, unless it has been started. */
export async function startBudget(run: ProbeTrainRun): Promise<void> {
  const [seconds, now] = [run.spec.budget, Date.now()];
  const record = {
    seconds,
    startedAt: new Date(now).toISOString(),
    deadline: new Date(now + seconds * 1000).toISOString(),
  };
  await recordOnce(run.path('budget.json'), record);
}

/** In Unix milliseconds, with the time that the phases have spent in queues added. */
export function deadlineOf(run: RunFolder): number | undefined {
  const budget = readBudget(run);
  const attempts = ['probe', 'train'].flatMap((key) => run.attempts(key));
  return (
    budget &&
    attempts.reduce((deadline, attempt) => deadline + (attempt.claim()?.queued ?? 0), Date.parse(budget.deadline))
  );
}

/** Every schedule that was chosen, in order. The last is the one that counts. */
export function readSchedules(run: RunFolder): ScheduleRecord[] {
  const schedules: ScheduleRecord[] = [];
  for (let next; (next = readRecord<ScheduleRecord>(schedulePath(run, schedules.length + 1)));) schedules.push(next);
  return schedules;
}

export function recordSchedule(run: RunFolder, number: number, schedule: ScheduleRecord): Promise<ScheduleRecord> {
  return recordOnce(schedulePath(run, number), schedule);
}

export function receiptFacts(run: RunFolder, endedAt: number): object {
  const [budget, deadline = 0] = [readBudget(run), deadlineOf(run)];
  const left = { deadline: new Date(deadline).toISOString(), secondsLeft: (deadline - endedAt) / 1000 };
  return { budget: budget && { ...budget, ...left }, schedule: readSchedules(run).at(-1) };
}

function schedulePath(run: RunFolder, number: number): string {
  return run.path(number === 1 ? 'schedule.json' : `schedule-${number}.json`);
}
