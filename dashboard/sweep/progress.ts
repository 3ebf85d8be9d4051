import { unitOf } from '../../domain/jobs/keys.js';
import type { SweepRun } from '../../kinds/sweep/plan-trial.js';
import { stageKey } from '../../kinds/sweep/rules/stage-keys.js';
import { measuresOf } from '../../kinds/sweep/rules/stage-metrics.js';
import { measureCells, type TrialRow } from '../../kinds/sweep/rows.js';
import { follow } from '../follow.js';
import type { Site } from '../site.js';

/** The jobs whose reports are a trial's curves. The items of a fan-out have no one curve. */
export function reportingJobs(run: SweepRun, key: string): string[] {
  if (unitOf(key) !== key) return [key];
  return run.spec.stages.flatMap((stage) => (stage.forEach === undefined ? stageKey(key, stage) : []));
}

/** Fills in what the running trials have reported so far. */
export async function withProgress(run: SweepRun, rows: readonly TrialRow[], site: Site): Promise<TrialRow[]> {
  const running = rows.filter(({ state }) => state === 'running');
  const reports = await follow(
    run,
    running.map(({ trial }) => reportingJobs(run, trial)),
    site,
  );
  const soFar = new Map(running.map((row, index) => [row, measuresOf(reports[index] ?? [], run.spec, row.params)]));
  return rows.map((row) => (soFar.has(row) ? { ...row, ...measureCells(soFar.get(row)) } : row));
}
