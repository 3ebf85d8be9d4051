import fc from 'fast-check';
import { costOf, fitSchedule, launchSeconds, readMeasurements } from '../../../kinds/probe-train/rules/schedule.js';
import { check } from '../../support/values.js';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const measurements = fc.record({
  seconds_per_update: between(1e-4, 100),
  startup_seconds: between(0, 100),
  validation_seconds: between(0, 100),
});
const settings = fc.record({
  reserveSeconds: between(0, 500),
  warmupFraction: between(0, 0.99),
  validations: fc.integer({ min: 1, max: 50 }),
  minUpdates: fc.integer({ min: 1, max: 100 }),
  maxUpdates: fc.option(fc.integer({ min: 100, max: 1e6 }), { nil: undefined }),
});
const secondsLeft = fc.integer({ min: -10, max: 40_000 });

test('the worked example of the docs', () => {
  const measured = { seconds_per_update: 0.5, startup_seconds: 60, validation_seconds: 30 };
  expect(
    fitSchedule(measured, { reserveSeconds: 720, warmupFraction: 0.02, validations: 10, minUpdates: 1 }, 14_100),
  ).toEqual({
    max_updates: 26_038,
    schedule_steps: 26_038,
    warmup_steps: 520,
    validation_every_steps: 2604,
  });
});

test('a schedule is the longest that fits, and there is none only if min_updates do not', () => {
  check(measurements, settings, secondsLeft, (measured, given, left) => {
    const usable = left - given.reserveSeconds - launchSeconds;
    if (costOf(given.minUpdates, measured, given) > usable) {
      expect(() => fitSchedule(measured, given, left)).toThrow('Too little time is left');
      return;
    }
    const {
      max_updates: updates,
      warmup_steps,
      validation_every_steps,
      schedule_steps,
    } = fitSchedule(measured, given, left);
    const validations = Math.ceil(updates / validation_every_steps);
    expect(
      measured.startup_seconds + updates * measured.seconds_per_update + validations * measured.validation_seconds,
    ).toBeLessThanOrEqual(usable);
    expect(updates === given.maxUpdates || costOf(updates + 1, measured, given) > usable).toBe(true);
    expect(updates).toBeGreaterThanOrEqual(given.minUpdates);
    expect(updates).toBeLessThanOrEqual(given.maxUpdates ?? Infinity);
    expect(warmup_steps).toBeLessThan(schedule_steps);
    expect([updates, warmup_steps, validation_every_steps].every(Number.isSafeInteger)).toBe(true);
  });
});

test('more time never gives fewer updates', () => {
  check(measurements, settings, fc.nat(1000), (measured, given, more) => {
    const updatesIn = (seconds) => fitSchedule(measured, given, seconds).max_updates;
    expect(updatesIn(20_000 + more)).toBeGreaterThanOrEqual(updatesIn(20_000));
  });
});

test('a probe that does not report its start-up is taken to have spent its unexplained time on it', () => {
  const reported = { seconds_per_update: 0.5, validation_seconds: 1 };
  expect(readMeasurements(reported, 15.5).startup_seconds).toBe(14);
  expect(readMeasurements({ ...reported, startup_seconds: 2 }, 15.5).startup_seconds).toBe(2);
});
