import { UserError } from '../../../domain/errors.js';
import { matchName } from '../../../domain/metrics/names.js';
import type { scheduleMacros, ScheduleSettings } from '../../../domain/spec/probe-train.js';

/** What the probe reported. */
export interface Measurements {
  seconds_per_update: number;
  startup_seconds: number;
  validation_seconds: number;
}

export type Schedule = Record<(typeof scheduleMacros)[number], number>;

/** Allowed for getting from the choice of a schedule to the start of training. */
export const launchSeconds = 1;

/** The longest training that fits in `secondsLeft`. Throws the arithmetic if `minUpdates` do not fit. */
export function fitSchedule(measured: Measurements, settings: ScheduleSettings, secondsLeft: number): Schedule {
  const usable = secondsLeft - settings.reserveSeconds - launchSeconds;
  const fits = (updates: number): boolean => costOf(updates, measured, settings) <= usable;
  if (!fits(settings.minUpdates)) throw new UserError(shortfall(measured, settings, secondsLeft));

  let [fitting, tooMany] = [settings.minUpdates, (settings.maxUpdates ?? 2 ** 52) + 1];
  while (tooMany - fitting > 1) {
    const middle = fitting + Math.floor((tooMany - fitting) / 2);
    if (fits(middle)) fitting = middle;
    else tooMany = middle;
  }
  return {
    max_updates: fitting,
    schedule_steps: fitting,
    warmup_steps: Math.floor(fitting * settings.warmupFraction),
    // Rounding up keeps the validations, a last one included, within the number that was paid for.
    validation_every_steps: Math.ceil(fitting / settings.validations),
  };
}

/** The seconds that training for `updates` should take. */
export function costOf(updates: number, measured: Measurements, { validations }: ScheduleSettings): number {
  const validating = Math.min(updates, validations) * measured.validation_seconds;
  return measured.startup_seconds + updates * measured.seconds_per_update + validating;
}

function shortfall(measured: Measurements, settings: ScheduleSettings, secondsLeft: number): string {
  const { minUpdates, validations, reserveSeconds } = settings;
  const s = (seconds: number): string => `${Number(seconds.toPrecision(6))} s`;
  const needed = costOf(minUpdates, measured, settings) + reserveSeconds + launchSeconds;
  return (
    `Too little time is left to train: ${s(Math.max(0, secondsLeft))}, and min_updates needs ${s(needed)} = ` +
    `${minUpdates} x ${s(measured.seconds_per_update)} an update + ` +
    `${Math.min(minUpdates, validations)} x ${s(measured.validation_seconds)} a validation + ` +
    `${s(measured.startup_seconds)} start-up + ${s(launchSeconds)} to launch + ${s(reserveSeconds)} reserve. ` +
    'Raise budget, shorten the probe, or lower schedule.min_updates.'
  );
}

/** Checks the probe's last reported values. `probeSeconds` is how long it was seen to run. */
export function readMeasurements(reported: Record<string, number>, probeSeconds: number): Measurements {
  const named = Object.entries(reported).map(([name, value]) => ({ name, value }));
  const read = (name: string): number | undefined => {
    const [match, rival] = matchName(name, named).matches;
    if (rival) throw new UserError(`The probe's ${name} could be ${match?.name} or ${rival.name}. Print only one.`);
    return match?.value;
  };
  const [seconds_per_update, startup, validation_seconds = 0] = [
    'seconds_per_update',
    'startup_seconds',
    'validation_seconds',
  ].map(read);
  if (seconds_per_update === undefined) {
    const names = Object.keys(reported).join(', ') || 'nothing';
    throw new UserError(
      `The probe did not report seconds_per_update (it reported ${names}). Print seconds_per_update=0.25.`,
    );
  }
  // A probe that does not say has made one update at least, and may have spent all the rest on starting.
  const unexplained = Math.max(0, probeSeconds - seconds_per_update - validation_seconds) || 0;
  const measured = { seconds_per_update, startup_seconds: startup ?? unexplained, validation_seconds };
  for (const [name, seconds] of Object.entries(measured)) {
    const mayBeZero = name !== 'seconds_per_update';
    if (!Number.isFinite(seconds) || seconds < 0 || (seconds === 0 && !mayBeZero)) {
      const bound = mayBeZero ? 'zero or more' : 'above zero';
      throw new UserError(
        `The probe reported ${name}=${seconds}, which must be a finite number ${bound}. Mend the probe.`,
      );
    }
  }
  return measured;
}
