import { unitOf } from '../domain/jobs/keys.js';
import { handlerOf } from '../kinds/index.js';
import { summarize } from '../kinds/summary.js';
import type { RunFolder } from '../store/run-folder.js';
import { renderDocument, type Page } from './document.js';
import { formatTime } from './format.js';
import { html, type Html } from './html.js';
import { pagesOf } from './kinds.js';
import { attemptPage } from './pages/attempt.js';
import { jobPage } from './pages/job.js';
import { runPage } from './pages/run.js';
import { link } from './parts/blocks.js';
import type { Site } from './site.js';

/** These keep a report small enough to mail. */
const mostJobPages = 200;
const [logBytes, briefLogBytes] = [8 * 1024, 1024];

/** A run's pages, and its steps', as one document that needs no server, no network and no other file. */
export async function renderReport(whole: RunFolder): Promise<string> {
  const runs = withParts(whole);
  const paged = new Map(runs.map((run) => [run.name, keysWorthPages(run, Math.ceil(mostJobPages / runs.length))]));
  const idOf = (run: string, ...rest: (string | number | undefined)[]): string =>
    [run === whole.name ? undefined : run, ...rest].filter((part) => part !== undefined).join(':');
  // Any log that a page leads to gets a page of its own, however many there are.
  const logs = new Map<string, [run: string, key: string, attempt?: number]>();
  const site: Site = {
    runUrl: (run) => `#${idOf(run)}`,
    jobUrl: (run, key) => (paged.get(run)?.has(key) ? `#${idOf(run, key)}` : undefined),
    logUrl(run, key, attempt) {
      if (attempt !== undefined || !paged.get(run)?.has(key)) logs.set(idOf(run, key, attempt), [run, key, attempt]);
      return `#${idOf(run, key, attempt)}`;
    },
    logBytes,
  };

  const pages: Html[] = [];
  const add = (id: string, { body }: Partial<Page> = {}): void =>
    void pages.push(html`<div class="page" ${id && html`id="${id}"`}>${body}</div>`);
  const front = await runPage(whole, summarize(whole), site);
  for (const run of runs) {
    add(idOf(run.name), run === whole ? front : await runPage(run, summarize(run), site));
    const findUnit = pagesOf[run.spec.kind].units?.(run);
    for (const key of paged.get(run.name) ?? []) add(idOf(run.name, key), await jobPage(run, key, site, findUnit));
  }
  for (const [id, [name, key, attempt]] of logs) {
    const run = runs.find((run) => run.name === name) as RunFolder;
    const isLate = pages.length > 2 * mostJobPages;
    add(id, attemptPage(run, key, attempt, isLate ? { ...site, logBytes: briefLogBytes } : site));
  }
  const trail = [link(whole.name, site.runUrl(whole.name))];
  return renderDocument(
    { ...front, trail, body: pages },
    { type: 'report', note: `Report of ${formatTime(Date.now())}` },
  );
}

function withParts(run: RunFolder): RunFolder[] {
  return [run, ...[...(handlerOf(run).parts?.started(run).values() ?? [])].flatMap(withParts)];
}

function keysWorthPages(run: RunFolder, most: number): Set<string> {
  const kind = pagesOf[run.spec.kind];
  return new Set(
    kind.showsJobs === 'whole' ? [] : (kind.keysWorthPages?.(run, most) ?? newestFirst(run)).slice(0, most),
  );
}

/** A job is reached through its unit, as a match is through its pair. */
function newestFirst(run: RunFolder): string[] {
  const jobs = run.jobKeys().toReversed();
  return [...new Set(jobs.flatMap((key) => [unitOf(key), key]))];
}
