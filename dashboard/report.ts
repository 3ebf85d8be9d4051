import { unitOf } from '../domain/jobs/keys.js';
import { summarize } from '../kinds/summary.js';
import type { RunFolder } from '../store/run-folder.js';
import { renderDocument } from './document.js';
import { formatTime } from './format.js';
import { html } from './html.js';
import { pagesOf } from './kinds.js';
import { jobPage } from './pages/job.js';
import { runPage } from './pages/run.js';
import type { Site } from './site.js';

/** These keep a report small enough to mail. */
const mostJobPages = 200;
const logBytes = 8 * 1024;

/** A run's pages as one document that needs no server, no network and no other file. */
export async function renderReport(run: RunFolder): Promise<string> {
  const kind = pagesOf[run.spec.kind];
  const worthPages = kind.showsJobs === 'whole' ? [] : (kind.keysWorthPages?.(run, mostJobPages) ?? newestFirst(run));
  const [keys, findUnit] = [new Set(worthPages.slice(0, mostJobPages)), kind.units?.(run)];
  const site: Site = { runUrl: () => '#', jobUrl: (_, key) => (keys.has(key) ? `#${key}` : undefined), logBytes };

  const front = await runPage(run, summarize(run), site);
  const pages = [html`<div class="page">${front.body}</div>`];
  for (const key of keys) {
    const page = await jobPage(run, key, site, findUnit);
    pages.push(html`<div class="page" id="${key}">${page?.body}</div>`);
  }
  return renderDocument({ ...front, body: pages }, { type: 'report', note: `Report of ${formatTime(Date.now())}` });
}

/** A job is reached through its unit, as a match is through its pair. */
function newestFirst(run: RunFolder): string[] {
  const jobs = run.jobKeys().toReversed();
  return [...new Set(jobs.flatMap((key) => [unitOf(key), key]))];
}
