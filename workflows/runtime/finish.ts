import type { Conclusion } from '../../domain/lifecycle.js';
import type { Run } from './run.js';
import { raceAndCancel } from './scope.js';
import type { Steering } from './steering.js';

/** Ends what a cancelled run has started, other than its jobs. */
export type WindDown = (run: Run) => Promise<unknown>;

/** Ends the run, if it has a conclusion or is cancelled. Continuing as new would forget that Temporal has cancelled it. */
export async function finish(
  run: Run,
  steering: Steering,
  conclusion: Conclusion | undefined,
  windDown?: WindDown,
): Promise<void> {
  if (conclusion) await close(run, steering, conclusion);
  do {
    if (steering.isCancelling) await steering.catchUp(run.activities);
    while (steering.controls.phase === 'cancelling') {
      await windDown?.(run);
      await close(run, steering, { state: 'cancelled' });
    }
    if (steering.isOver) await notifyEnd(run, steering);
  } while (steering.isCancelling);
}

/** The run may have to wait for its last jobs, and a cancel must still reach them. */
async function close({ activities }: Run, steering: Steering, conclusion: Conclusion): Promise<void> {
  const { revision } = steering.controls;
  const controls = await raceAndCancel(() => [
    activities.closeRun({ conclusion, revision }),
    steering.serve(activities),
  ]);
  steering.learn({ controls });
}

/** Tells the user of the run's end, and hears the last signals, any of which may open it again. */
async function notifyEnd({ activities, notices }: Run, steering: Steering): Promise<void> {
  await notices.send();
  while (steering.isOver && steering.requests.length > 0) await steering.catchUp(activities);
}
