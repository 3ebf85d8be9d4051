import type { CommonSummary } from '../../kinds/kind.js';
import type { TrialRow } from '../../kinds/sweep/rows.js';
import { attemptHistory } from '../../store/attempt-history.js';
import type { RunFolder } from '../../store/run-folder.js';
import { html, type Html } from '../html.js';
import { empty, legend, panel } from '../parts/blocks.js';
import { isFailure } from '../parts/table.js';
import { runClock } from '../run-clock.js';
import type { Site } from '../site.js';
import { timelineChart, timelineLegend } from './charts/timeline.js';
import { placeInSlots, type JobHistory } from './slots.js';

const mostJobs = 300;

/** The jobs of the latest trials. */
export function timelinePanel(
  run: RunFolder,
  rows: readonly TrialRow[],
  amendments: CommonSummary['amendments'],
  site: Site,
): Html {
  const jobs: JobHistory[] = [];
  for (const { trial, state } of rows.toReversed()) {
    if (jobs.length >= mostJobs) break;
    for (const key of run.jobKeys(trial).slice(-mostJobs))
      jobs.push({ attempts: attemptHistory(run, key), isPruned: state === 'pruned', href: site.jobUrl(run.name, key) });
  }
  const placed = placeInSlots(jobs, Date.now()).map((bar) =>
    isFailure(bar.state) ? { ...bar, href: site.logUrl(run.name, bar.job, bar.attempt) } : bar,
  );
  if (placed.length === 0) return panel('Timeline', empty('No job has been launched.'));
  const marks = amendments.map(({ revision, at = '', changes }) => ({
    at: Date.parse(at),
    label: `rev. ${revision}`,
    title: `Revision ${revision} changed ${changes.map(({ key }) => key).join(', ')}`,
  }));
  // Those from before the jobs that are drawn would only squeeze them.
  const shown = marks.filter(({ at }) => at >= (jobs.length >= mostJobs ? (placed[0]?.queuedAt ?? 0) : 0));
  const keys = { ...timelineLegend(placed), ...(shown.length > 0 && { amended: 'other line' }) };
  return panel('Timeline', timelineChart(placed, runClock(run), shown), {
    note: html`${jobs.length >= mostJobs && `The last ${jobs.length} jobs`}${legend(keys)}`,
  });
}
