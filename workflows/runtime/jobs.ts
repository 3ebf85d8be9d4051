import { condition } from '@temporalio/workflow';
import { attemptId, type AttemptRef } from '../../domain/jobs/keys.js';
import { deservesAnotherAttempt, type Ending, type RetryPolicy } from '../../domain/jobs/policy.js';
import type { Activities } from './activities.js';
import { Batcher } from './batcher.js';
import type { Steering } from './steering.js';

/** Runs jobs for a workflow. Launches go in batches and one activity watches them all, so a waiting job costs nothing. */
export class Jobs {
  readonly launches = new Batcher((attempts: AttemptRef[]) => this.launch(attempts));
  private readonly awaited = new Map<string, (ending: Ending) => void>();
  /** Attempts that had ended before this execution came to them. */
  private readonly past = new Map<string, Ending>();
  private didLastLaunchEndJobs = false;

  constructor(
    private readonly activities: Activities,
    private readonly steering: Steering,
    /** How many endings the watch has told of, in this execution and those before it. */
    public heard?: number,
  ) {}

  /** Jobs are so brief that the launch under way will probably answer with their endings. */
  get areAboutToEnd(): boolean {
    return this.didLastLaunchEndJobs && this.launches.isSendingLast;
  }

  /** Sees a job through to its last attempt. Attempts that the run's folder knows of are re-attached, never repeated. */
  async run(key: string, policy: RetryPolicy): Promise<Ending> {
    const endings: Ending[] = [];
    do endings.push(await this.attempt({ key, attempt: endings.length + 1 }));
    while (deservesAnotherAttempt(endings, policy));
    return endings.at(-1) as Ending;
  }

  /** Delivers endings. Once it `mayLeave`, it ends at the first lull, when it has no activity under way. */
  async watch(mayLeave = (): boolean => false): Promise<undefined> {
    for (let seen: string[] = []; ;) {
      const { endings, controls } = await this.activities.watchJobs({
        seen,
        revision: this.steering.controls.revision,
        heard: this.heard,
      });
      if (this.heard !== undefined) this.heard += endings.length;
      this.steering.learn({ controls });
      if (mayLeave() && !this.launches.isBusy) break;
      this.deliver(endings);
      seen = endings.map(attemptId);
    }
    await this.launches.close();
  }

  private async attempt(ref: AttemptRef): Promise<Ending> {
    const known = this.past.get(attemptId(ref));
    if (known) return known;
    const ending = new Promise<Ending>((resolve) => this.awaited.set(attemptId(ref), resolve));
    while ((await this.launches.call(ref)) === 'held') await condition(() => this.steering.controls.phase !== 'paused');
    return ending;
  }

  private async launch(attempts: AttemptRef[]): Promise<('held' | 'launched')[]> {
    const { endings, later, held, controls } = await this.activities.launchJobs({ attempts });
    this.steering.learn({ controls });
    this.didLastLaunchEndJobs = endings.length > 0;
    for (const ending of later) this.past.set(attemptId(ending), ending);
    this.deliver(endings);
    return attempts.map((ref) => (held.includes(attemptId(ref)) ? 'held' : 'launched'));
  }

  private deliver(endings: readonly Ending[]): void {
    for (const ending of endings) {
      this.awaited.get(attemptId(ending))?.(ending);
      this.awaited.delete(attemptId(ending));
    }
  }
}
