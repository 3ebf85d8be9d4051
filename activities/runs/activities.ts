import type { Demand } from '../../domain/budget.js';
import { retryPolicy, type RetryPolicy } from '../../domain/jobs/policy.js';
import { hasEnded, type Conclusion, type Controls, type Request } from '../../domain/lifecycle.js';
import type { Kind } from '../../domain/spec/index.js';
import { admit, budgetDeadline } from '../../kinds/budget.js';
import { handlerOf } from '../../kinds/index.js';
import { needsWorkflow, noticeFolderOf } from '../../kinds/notices.js';
import type { Home } from '../../store/home.js';
import { digestOutputs, writeReceipt } from '../../store/receipt.js';
import { updateTimetable } from '../../store/timetable.js';
import { endingsTold } from '../../store/told.js';
import { guard, type Activity } from '../guard.js';
import { closeRun, despiteDamage } from './close.js';
import type { OpenRuns } from './open-runs.js';
import { checkKind, ensureRun, recordRequests, type RequestsTaken } from './open.js';
import { reopenForNewWork } from './reopen.js';

export interface WorkerFacts {
  /** The task queue that only this worker's host serves, if other hosts share the workflow's. */
  hostQueue?: string;
  /** A workflow continues as new once its history has this many events. */
  historyLimit: number;
}

export interface Opened<Position = unknown> extends RequestsTaken, WorkerFacts {
  dir: string;
  /** How many endings of jobs, and of notices, earlier executions were told of. Version 0.1.0 gave neither. */
  told?: { jobs: number; notices?: number };
  position: Position;
  /** It is being cancelled, and has no position that can be read. */
  isDamaged?: boolean;
  /** Only a run with a `notify` command has it. */
  notifyPolicy?: RetryPolicy;
  /** Only a run with a budget has it. */
  budget?: { msLeft?: number };
}

export interface RunActivities {
  /** Finds the run's position from its folder: on a first start, after continue-as-new or a reset, or with a new database. */
  openRun: Activity<{ kind: Kind; spec?: unknown; requests: Request[] }, Opened>;
  /** For a tick of a Schedule: starts the run, or opens it again if it has finished and there is something new. */
  reopenRun: Activity<{ kind: Kind; spec?: unknown }, { dir: string; controls: Controls; hasWork: boolean }>;
  recordRequests: Activity<{ requests: Request[] }, RequestsTaken>;
  admitUnits: Activity<Demand, number>;
  digestOutputs: Activity<{ key: string }, void>;
  writeReceipt: Activity<object, void>;
  closeRun: Activity<{ conclusion: Conclusion; revision: number }, Controls>;
}

export function runActivities(home: Home, runs: OpenRuns, worker: WorkerFacts): RunActivities {
  return {
    openRun: guard(async ({ run: name, kind, spec, requests }) => {
      runs.endWaits(name);
      await ensureRun(home, name, kind, spec);
      const { run, launches } = runs.get(name);
      checkKind(run.spec.kind, kind);
      // The controls come first, so that whatever changes the position after them shows as news.
      const taken = await recordRequests(run, requests);
      const found = await despiteDamage(run, () => launches(() => ({ position: handlerOf(run).position(run) })));
      const notifyPolicy = run.spec.notify && retryPolicy(run.spec.notify);
      const [notices, deadline] = [noticeFolderOf(run), budgetDeadline(run)];
      return {
        ...taken,
        ...worker,
        dir: run.dir,
        told: { jobs: endingsTold(run), notices: notices && endingsTold(notices) },
        position: found?.position,
        isDamaged: found ? undefined : true,
        notifyPolicy,
        budget: run.spec.limits && { msLeft: deadline && deadline - Date.now() },
      };
    }),
    reopenRun: guard(async ({ run: name, kind, spec }) => {
      await ensureRun(home, name, kind, spec);
      const { run } = runs.get(name);
      checkKind(run.spec.kind, kind);
      updateTimetable(run, { lastTickAt: new Date().toISOString() });
      await reopenForNewWork(run);
      return { dir: run.dir, controls: run.journal.controls(), hasWork: needsWorkflow(run) };
    }),
    recordRequests: guard(async ({ run: name, requests }) => {
      const { run, watcher } = runs.get(name);
      const taken = await recordRequests(run, requests);
      watcher.lookNow();
      return taken;
    }),
    admitUnits: guard(({ run, ...demand }) => admit(runs.get(run).run, demand)),
    digestOutputs: guard(({ run, key }) => digestOutputs(runs.get(run).run, key)),
    writeReceipt: guard(({ run: name }) => {
      const { run } = runs.get(name);
      writeReceipt(run, (endedAt) => handlerOf(run).receiptFacts?.(run, endedAt));
    }),
    closeRun: guard(async ({ run: name, conclusion, revision }, signal) => {
      runs.endWaits(name);
      const controls = await closeRun(runs.get(name), conclusion, revision, signal);
      if (hasEnded(controls.phase)) runs.forget(name);
      return controls;
    }),
  };
}
