import { condition } from '@temporalio/workflow';
import type { Opened } from '../../activities/runs/activities.js';
import type { RetryPolicy } from '../../domain/jobs/policy.js';
import { noticesSuffix } from '../../domain/notices.js';
import { activitiesOf, type Activities } from './activities.js';
import { Jobs } from './jobs.js';
import { raceAndCancel } from './scope.js';
import { Steering } from './steering.js';

/** Runs the spec's `notify` command. The run's folder says what is owed, so asking again never tells anything twice. */
export class Notices {
  private readonly activities: Activities;
  private readonly policy?: RetryPolicy;
  private heard?: number;
  private isDue = true;

  constructor(name: string, { hostQueue, notifyPolicy, told }: Opened) {
    this.activities = activitiesOf(name + noticesSuffix, hostQueue);
    this.policy = notifyPolicy;
    this.heard = told?.notices;
  }

  /** Says that something may have happened which the user should hear of. */
  expect(): void {
    this.isDue = true;
  }

  /** Sends notices while the run goes on. A run that pauses itself shows by its controls. */
  async serve(steering: Steering): Promise<never> {
    for (let revision = 0; ;) {
      await condition(() => this.isDue || steering.controls.revision > revision);
      [this.isDue, revision] = [false, steering.controls.revision];
      await this.send();
    }
  }

  /** Runs a job for each notice that is owed, in order. One that fails is the user's to see, and fails nothing else. */
  async send(): Promise<void> {
    const { activities, policy } = this;
    if (policy === undefined) return;
    const keys = await activities.listNotices();
    if (keys.length === 0) return;

    const jobs = new Jobs(activities, new Steering(), this.heard);
    const runInOrder = async (): Promise<void> => {
      for (const key of keys) await jobs.run(key, policy);
    };
    await raceAndCancel(() => [runInOrder(), jobs.watch(), jobs.launches.serve()]);
    this.heard = jobs.heard;
    await activities.clearNotices();
  }
}
