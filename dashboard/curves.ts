import type { RunFolder } from '../store/run-folder.js';
import type { Curve, Curves } from './explore/curve.js';
import { follow, type Progress } from './follow.js';
import type { Site } from './site.js';

export interface ReadCurves {
  /** By trial or job, and then by metric. */
  curves: Map<string, Map<string, Curve>>;
  isRead: boolean;
  isFinal: boolean;
}

/** `jobsOf` gives the jobs that report for a trial, in order. */
export async function readCurves(
  run: RunFolder,
  keys: readonly string[],
  site: Site,
  jobsOf: (key: string) => string[] = (key) => [key],
): Promise<ReadCurves> {
  const groups = await follow(run, keys.map(jobsOf), site);
  const all = groups.flat();
  const curves = keys.map((key, index) => [key, joined(groups[index] ?? [], run.spec.metric?.name)] as const);
  return {
    curves: new Map(curves),
    isRead: all.every(({ isRead }) => isRead),
    isFinal: all.every(({ isFinal }) => isFinal),
  };
}

/** A later stage's curve replaces an earlier one's of its name, but the metric's comes from the stage that scores. */
function joined(stages: readonly Progress[], metric = ''): Map<string, Curve> {
  const curves = new Map(stages.flatMap(({ curves }) => [...curves]));
  const scored = stages.findLast(({ reading }) => reading?.isExact)?.curves.get(metric);
  return scored ? curves.set(metric, scored) : curves;
}

/** The curves of these metrics, as JSON can hold them. */
export function only({ curves }: ReadCurves, metrics: readonly string[]): Curves {
  const pick = (all: Map<string, Curve>): [string, Curve][] => [...all].filter(([name]) => metrics.includes(name));
  return Object.fromEntries([...curves].map(([key, all]) => [key, Object.fromEntries(pick(all))]));
}

/** As many of the metrics, in order, as have at most that many points between them, and the first `least` anyway. */
export function metricsWithin(
  { curves }: ReadCurves,
  metrics: readonly string[],
  points: number,
  least: number,
): string[] {
  const sizeOf = (name: string): number =>
    [...curves.values()].reduce((sum, all) => sum + (all.get(name)?.steps.length ?? 0), 0);
  return metrics.filter((name, index) => (points -= sizeOf(name)) >= 0 || index < least);
}
