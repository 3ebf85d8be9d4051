import type { SweepRun } from '../../kinds/sweep/plan-trial.js';
import type { TrialRow, TrialState } from '../../kinds/sweep/summary.js';
import { TrialMetrics } from '../../kinds/sweep/trial-metrics.js';
import { withReports, type Reported, type Reporter } from '../follow.js';
import type { Site } from '../site.js';

export interface Curve extends Reported {
  trial: string;
  state: TrialState;
  href?: string;
}

/** One for each trial. It has no points until the trial reports the sweep's metric. */
export function readCurves(run: SweepRun, rows: readonly TrialRow[], site: Site): Promise<Curve[]> {
  const reporters = rows.map(({ trial, state, endedAt }) => {
    const open: Reporter['open'] = () => {
      const metrics = new TrialMetrics(run, trial, { curve: (value) => value });
      return async () => {
        const { curves, ...rest } = await metrics.progress();
        return { ...rest, curve: (curves.findLast(({ isExact }) => isExact) ?? curves.at(-1))?.values };
      };
    };
    return { key: trial, endedAt, open, trial, state, href: site.jobUrl(run.name, trial) };
  });
  return withReports(run, reporters, site);
}
