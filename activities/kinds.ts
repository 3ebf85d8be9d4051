import type { Conclusion, RunEvent } from '../domain/lifecycle.js';
import type { Kind, Spec, SpecOf } from '../domain/spec/index.js';
import type { JobSettings } from '../domain/spec/job-settings.js';
import type { AttemptFiles } from '../store/attempt.js';
import { NoticeAnnex } from '../store/notices.js';
import type { RunFolder } from '../store/run-folder.js';
import { evalHandler } from './evaluate/handler.js';
import { jobHandler } from './job/handler.js';
import type { JobPlan } from './jobs/plan.js';
import { noticeHandler } from './notices/handler.js';
import { probeTrainHandler } from './probe-train/handler.js';
import { sweepHandler } from './sweep/handler.js';
import { zooHandler } from './zoo/handler.js';

export type EndRecord = Omit<Extract<RunEvent, { type: 'end' }>, 'type'>;
export type Reopening = Extract<RunEvent, { type: 'reopen' }>;

/** What sets one kind of run apart, for the activities that all kinds share. */
export interface KindHandler<S extends Spec = Spec, Position = unknown> {
  /** Where the run stands, in keys and small numbers, for its workflow to go on from. */
  position(run: RunFolder<S>): Position;
  /** Throws unless the key is one of this run's jobs. */
  settingsOf(run: RunFolder<S>, key: string): JobSettings;
  planJob(run: RunFolder<S>, key: string): JobPlan | Promise<JobPlan>;
  /** The first jobs, for a dry run. Nothing is written. */
  preview(run: RunFolder<S>, most: number): Preview | Promise<Preview>;
  /** Completes the run's records once its last job has gone, and says what to record as its end. */
  close?(run: RunFolder<S>, conclusion: Conclusion): Promise<EndRecord>;
  /** Is called every second or so while jobs are live, and may order some of them stopped. */
  watch?(run: RunFolder<S>, live: readonly AttemptFiles[]): Promise<void>;
  /** Looks for what has turned up since the run ended. */
  findNewWork?(run: RunFolder<S>): Promise<Reopening | undefined>;
  /** A run of many jobs waits for a changed file to be restored, rather than fail each job in turn. */
  pausesOnMismatch?: boolean;
}

export interface Preview {
  jobs: JobPlan[];
  warnings: string[];
  /** Whatever else a user would check before starting, such as the number of trials. */
  facts?: Record<string, unknown>;
}

const handlers = {
  sweep: sweepHandler,
  job: jobHandler,
  'probe-train': probeTrainHandler,
  zoo: zooHandler,
  eval: evalHandler,
} satisfies {
  [K in Kind]: KindHandler<SpecOf<K>>;
};

export type PositionOf<K extends Kind> = ReturnType<(typeof handlers)[K]['position']>;

export function handlerOf(run: RunFolder): KindHandler {
  return run instanceof NoticeAnnex ? noticeHandler(run) : handlers[run.spec.kind];
}
