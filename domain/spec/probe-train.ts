import type { z } from 'zod';
import { commonKeys, commonSpec, report, type CommonSpec } from './common.js';
import { field, FieldError, real, section, wholeNumber } from './fields.js';
import { jobKeys, jobProblems, resolveJob, type JobSettings } from './job-settings.js';
import type { Problem } from './problems.js';
import { readDuration, timeLimit } from './units.js';

export interface ScheduleSettings {
  reserveSeconds: number;
  warmupFraction: number;
  validations: number;
  minUpdates: number;
  maxUpdates?: number;
}

export const scheduleMacros = ['max_updates', 'schedule_steps', 'warmup_steps', 'validation_every_steps'] as const;

export interface ProbeTrainSpec extends CommonSpec {
  kind: 'probe-train';
  /** Seconds for both phases. */
  budget: number;
  probe: JobSettings;
  train: JobSettings;
  schedule: ScheduleSettings;
}

const reserve = field((value): { share: number } | { seconds: number } => {
  const percent = typeof value === 'string' ? /^(\d+(?:\.\d+)?) ?%$/.exec(value.trim())?.[1] : undefined;
  if (percent !== undefined) return { share: Number(percent) / 100 };
  if (typeof value === 'number' && value > 0 && value < 1) return { share: value };
  try {
    return { seconds: readDuration(value) };
  } catch {
    throw new FieldError('must be a share of the budget, such as 5%, or a duration, such as 10m.');
  }
});

const schedule = section({
  reserve: reserve.default({ share: 0.05 }),
  warmup_fraction: real.refine((share) => share >= 0 && share < 1, 'must be at least 0 and below 1.').default(0.02),
  validations: wholeNumber(1).default(10),
  min_updates: wholeNumber(1).default(1),
  max_updates: wholeNumber(1).optional(),
}).prefault({});

const keys = { ...commonKeys, budget: timeLimit, probe: section(jobKeys), train: section(jobKeys), schedule };

export const probeTrainSpec: z.ZodType<ProbeTrainSpec> = section(keys).transform((written, context) => {
  const { budget, schedule } = written;
  const probe = resolveJob(written, written.probe);
  // Training starts a second time only if its own section asks for that.
  const train = resolveJob({ ...written, retries: undefined, resumable: undefined }, written.train);
  const settings: ScheduleSettings = {
    reserveSeconds: 'share' in schedule.reserve ? schedule.reserve.share * budget : schedule.reserve.seconds,
    warmupFraction: schedule.warmup_fraction,
    validations: schedule.validations,
    minUpdates: schedule.min_updates,
    maxUpdates: schedule.max_updates,
  };
  report(context, [
    ...jobProblems(probe, ['probe'], []),
    ...jobProblems(train, ['train'], scheduleMacros),
    ...scheduleProblems(settings, budget),
  ]);
  return { kind: 'probe-train', ...commonSpec(written, [probe, train]), budget, probe, train, schedule: settings };
});

function scheduleProblems(
  { reserveSeconds, minUpdates, maxUpdates = Infinity }: ScheduleSettings,
  budget: number,
): Problem[] {
  if (reserveSeconds >= budget)
    return [{ path: ['schedule', 'reserve'], message: 'takes the whole budget. Lower it.' }];
  return minUpdates > maxUpdates
    ? [{ path: ['schedule', 'min_updates'], message: 'is above max_updates. Lower it.' }]
    : [];
}
