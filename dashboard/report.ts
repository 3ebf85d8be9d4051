import { unitOf } from '../domain/jobs/keys.js';
import { lossOf } from '../domain/sweep/trial.js';
import type { RunFolder } from '../store/run-folder.js';
import { summarize } from '../store/summary/index.js';
import type { TrialRow } from '../store/summary/sweep.js';
import { renderDocument } from './document.js';
import { formatTime } from './format.js';
import { html } from './html.js';
import { jobPage, trialsOf } from './pages/job.js';
import { runPage } from './pages/run.js';
import type { Site } from './site.js';

/** These keep a report small enough to mail. */
const mostJobPages = 200;
const logBytes = 8 * 1024;

/** A run's pages as one document that needs no server, no network and no other file. */
export async function renderReport(run: RunFolder): Promise<string> {
  const trials = trialsOf(run);
  const keys = new Set(keysWorthPages(run, trials).slice(0, mostJobPages));
  const site: Site = { runUrl: () => '#', jobUrl: (_, key) => (keys.has(key) ? `#${key}` : undefined), logBytes };

  const front = await runPage(run, summarize(run), site);
  const pages = [html`<div class="page">${front.body}</div>`];
  for (const key of keys) {
    const page = await jobPage(run, key, site, trials);
    pages.push(html`<div class="page" id="${key}">${page?.body}</div>`);
  }
  return renderDocument({ ...front, body: pages }, { type: 'report', note: `Report of ${formatTime(Date.now())}` });
}

/** The most telling first: the last few failures, then trials from the best down, then the jobs within them. */
function keysWorthPages(run: RunFolder, trials: readonly TrialRow[]): string[] {
  // A single job is its run's page.
  if (run.spec.kind === 'job') return [];
  // A match is reached through its pair.
  if (run.spec.kind !== 'sweep')
    return [
      ...new Set(
        run
          .jobKeys()
          .toReversed()
          .flatMap((key) => [unitOf(key), key]),
      ),
    ];
  const { metric } = run.spec;
  const loss = ({ state, value }: TrialRow): number =>
    metric && state === 'completed' && value !== null && Number.isFinite(value)
      ? lossOf(value, metric)
      : Number.MAX_VALUE;
  const failures = trials.filter(({ state }) => state === 'failed').slice(-mostJobPages / 10);
  const chosen = [...failures, ...trials.toSorted((a, b) => loss(a) - loss(b))].slice(
    0,
    mostJobPages + failures.length,
  );
  const keys = chosen.map(({ trial }) => trial);
  return [...new Set([...keys, ...keys.flatMap((key) => run.jobKeys(key))])];
}
