import { formatNumber } from './format.js';

/** Time in which commands ran. Time in a queue, or between attempts, is none. */
export interface Usage {
  jobHours: number;
  gpuHours: number;
}

/** Times are in milliseconds. An attempt `gotFar` if it succeeded, or ran until it was stopped. */
export interface AttemptUsage {
  id: string;
  startedAt: number;
  ms: number;
  gpus: number;
  gotFar: boolean;
}

/** Of a trial, a model, a pair or a phase. `gotFar` is its last attempt's. */
export interface UnitUsage extends Usage {
  from: number;
  to: number;
  gotFar: boolean;
}

export const msPerHour = 3_600_000;

export function withAttempt(known: UnitUsage | undefined, { startedAt, ms, gpus, gotFar }: AttemptUsage): UnitUsage {
  const { jobHours = 0, gpuHours = 0, from = Infinity, to = 0 } = known ?? {};
  return {
    jobHours: jobHours + ms / msPerHour,
    gpuHours: gpuHours + (gpus * ms) / msPerHour,
    from: Math.min(from, startedAt || Infinity),
    to: Math.max(to, startedAt + ms),
    gotFar,
  };
}

export function totalUsage(all: Iterable<Usage>): Usage {
  const total = { jobHours: 0, gpuHours: 0 };
  for (const { jobHours, gpuHours } of all) {
    total.jobHours += jobHours;
    total.gpuHours += gpuHours;
  }
  return total;
}

/** What a row of `export` or of a receipt says of its usage. */
export interface UsageCells {
  seconds: number;
  gpuHours: number;
}

export function usageCells({ jobHours, gpuHours }: Usage = totalUsage([])): UsageCells {
  return { seconds: Math.round(jobHours * msPerHour) / 1000, gpuHours };
}

export function formatHours(hours: number): string {
  return formatNumber(Number(hours.toPrecision(hours < 100 ? 3 : 6)));
}
