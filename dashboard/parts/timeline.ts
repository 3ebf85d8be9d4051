import { attemptHistory } from '../../store/attempt-history.js';
import type { RunFolder } from '../../store/run-folder.js';
import { placeInSlots, timelineChart } from '../charts/timeline.js';
import { html, type Html } from '../html.js';
import type { Site } from '../site.js';
import { empty, legend, panel } from './blocks.js';

const mostJobs = 300;

/** The jobs of the last of `units`, which are trials, matches or phases. */
export function timelinePanel(run: RunFolder, units: readonly string[], site: Site): Html {
  const keys: string[] = [];
  let left = units.length;
  while (left > 0 && keys.length < mostJobs) keys.push(...run.jobKeys(units[--left]).slice(-mostJobs));
  const jobs = keys.map((key) => ({ attempts: attemptHistory(run, key), href: site.jobUrl(run.name, key) }));
  const placed = placeInSlots(jobs, Date.now());
  const key = legend({
    waiting: 'queued',
    running: 'running',
    succeeded: 'succeeded',
    interrupted: 'interrupted',
    failed: 'failed',
    cancelled: 'pruned or cancelled',
    restart: 'restart',
  });
  return panel(
    'Timeline',
    placed.length > 0
      ? timelineChart(placed, Date.parse(run.record.createdAt))
      : empty('No job has been launched yet.'),
    { note: html`${keys.length >= mostJobs && `The last ${keys.length} jobs`}${key}` },
  );
}
