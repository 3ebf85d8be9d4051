import { setCurrentDetails, Trigger } from '@temporalio/workflow';
import type { Opened } from '../../activities/runs/activities.js';
import type { Ending } from '../../domain/jobs/policy.js';
import type { Conclusion, Phase } from '../../domain/lifecycle.js';
import { activitiesOf, callsOf, locally, onQueue, type Activities, type Calls, type Summaries } from './activities.js';
import { Budget } from './budget.js';
import { describeRun } from './describe.js';
import { Jobs } from './jobs.js';
import { Notices } from './notices.js';
import type { Steering } from './steering.js';

/** What a workflow's procedure works with. */
export class Run {
  readonly activities: Activities;
  readonly notices: Notices;
  readonly jobs: Jobs;
  readonly budget?: Budget;
  /** Rejects when anything that was left to go on in the background does. */
  readonly backgroundFailure = new Trigger<never>();
  /** What the status query adds to the run's name and state. */
  progress: object = {};
  private readonly local = locally();

  constructor(
    private readonly name: string,
    private readonly opened: Opened,
    private readonly steering: Steering,
  ) {
    this.activities = activitiesOf(name, opened.hostQueue);
    this.notices = new Notices(name, opened);
    this.jobs = new Jobs(this.activities, steering, opened.told?.jobs);
    this.budget = opened.budget && new Budget(this.activities, opened.budget);
  }

  /** A kind's own activities. */
  own<A>(summaries: Summaries<A>): Calls<A> {
    return callsOf(this.name, summaries, onQueue(this.opened.hostQueue));
  }

  /** The same, for the brief ones between one job and the next. */
  brief<A>(summaries: Summaries<A>): Calls<A> {
    // With several hosts, the workflow may be on one that cannot yet see what the run's own host has just written.
    return this.opened.hostQueue === undefined ? callsOf(this.name, summaries, this.local) : this.own(summaries);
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
  failureOf({ key, outcome }: Ending): Conclusion {
    return outcome === 'cancelled' && this.phase === 'stopping' ? { state: 'stopped' } : { state: 'failed', job: key };
  }
}
