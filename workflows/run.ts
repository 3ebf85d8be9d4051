import { setCurrentDetails, Trigger } from '@temporalio/workflow';
import type { Ending } from '../domain/jobs/policy.js';
import type { Conclusion, Phase } from '../domain/lifecycle.js';
import { describeRun } from './describe.js';
import { Jobs } from './jobs.js';
import type { Notices } from './notices.js';
import type { Steering } from './steering.js';
import type { Steps } from './steps.js';

/** What a workflow's procedure works with. */
export class Run {
  readonly jobs: Jobs;
  /** Rejects when anything that was left to go on in the background does. */
  readonly backgroundFailure = new Trigger<never>();
  /** What the status query adds to the run's name and state. */
  progress: object = {};

  constructor(
    readonly steps: Steps,
    private readonly steering: Steering,
    readonly notices: Notices,
  ) {
    this.jobs = new Jobs(steps, steering);
  }

  get phase(): Phase {
    return this.steering.expectedPhase;
  }

  inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.backgroundFailure.reject(error));
  }

  /** Says what the run is doing: in words for Temporal's UI, and in figures for the status query. */
  report(activity: string, progress: object = {}): void {
    this.steering.onNews = () => setCurrentDetails(describeRun(this.steering.controls, activity));
    this.steering.onNews();
    this.progress = { activity, ...progress };
  }

  /** How the run ends when a job that it cannot do without has not succeeded. */
  undoneBy({ key, outcome }: Ending): Conclusion {
    return outcome === 'cancelled' && this.phase === 'stopping' ? { state: 'stopped' } : { state: 'failed', job: key };
  }
}
