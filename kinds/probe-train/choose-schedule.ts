import { UserError } from '../../domain/errors.js';
import { lastValues } from '../../domain/metrics/stats.js';
import { latestVerdict } from '../../store/units.js';
import { deadlineOf, readSchedules, recordSchedule, type ProbeTrainRun, type ScheduleRecord } from './budget.js';
import { costOf, fitSchedule, launchSeconds, readMeasurements, type Measurements } from './rules/schedule.js';

export function measurementsOf(run: ProbeTrainRun): Measurements {
  const verdict = latestVerdict(run, 'probe');
  if (verdict?.outcome !== 'succeeded')
    throw new UserError('The probe has not succeeded, so there is nothing to go by.');
  return readMeasurements(
    lastValues(verdict.metrics),
    (verdict.endedAt - (verdict.startedAt ?? verdict.endedAt)) / 1000,
  );
}

/** The schedule to train with: the recorded one if training was launched or it still fits, or else a new one. */
export async function chooseSchedule(run: ProbeTrainRun): Promise<ScheduleRecord> {
  const chosen = readSchedules(run);
  const last = chosen.at(-1);
  const now = Date.now();
  if (last && (wasLaunched(run) || now + (launchSeconds * 1000) / 2 <= lastStart(run, last))) return last;

  const { train, schedule: settings } = run.spec;
  const measurements = measurementsOf(run);
  const ownLimit = Math.min(
    train.timeout ?? Infinity,
    (train.resumable ? undefined : train.resources.time) ?? Infinity,
  );
  const secondsLeft = Math.min(((deadlineOf(run) ?? now) - now) / 1000, ownLimit);
  const schedule = fitSchedule(measurements, settings, secondsLeft);
  const expectedSeconds = costOf(schedule.max_updates, measurements, settings);
  return recordSchedule(run, chosen.length + 1, {
    ...schedule,
    chosenAt: new Date(now).toISOString(),
    secondsLeft,
    expectedSeconds,
    measurements,
  });
}

/** The last moment to start a schedule. A delay may use up half of the reserve, and no more. */
export function lastStart(run: ProbeTrainRun, { expectedSeconds }: ScheduleRecord): number {
  return (deadlineOf(run) ?? 0) - (expectedSeconds + run.spec.schedule.reserveSeconds / 2) * 1000;
}

/** Whether training has started, or may have. */
export function wasLaunched(run: ProbeTrainRun): boolean {
  return run
    .attempts('train')
    .some((attempt) => attempt.verdict() === undefined || attempt.claim()?.command !== undefined);
}
