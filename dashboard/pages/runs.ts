import type { RunSummary } from '../../kinds/summary.js';
import type { Page } from '../document.js';
import { formatAgo, listCounts } from '../format.js';
import { html, type Content } from '../html.js';
import { pagesOf } from '../kinds.js';
import { badge, link, panel, progressBar } from '../parts/blocks.js';
import { plainTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { messagePage } from './message.js';

/** A run that is listed, but whose folder is gone or damaged. */
export interface Unreadable {
  name: string;
  problem: string;
}

const columns = ['Run', 'Kind', 'State', 'Progress', 'Best result', 'Last seen'].map((name) => ({ name }));
const problemColumns = ['Run', 'State', 'Problem'].map((name) => ({ name }));

export function runsPage(summaries: readonly RunSummary[], unreadable: readonly Unreadable[], site: Site): Page {
  if (summaries.length + unreadable.length === 0)
    return messagePage(
      'No runs yet',
      'Start one, and it will show here by itself.',
      html`<pre class="command">longhaul run sweep.yaml</pre>`,
    );

  const isOver = ({ endedAt }: RunSummary): number => Number(endedAt !== undefined);
  const ordered = summaries.toSorted((a, b) => isOver(a) - isOver(b) || b.createdAt.localeCompare(a.createdAt));
  const counts: Record<string, number> = {};
  for (const { state } of ordered) counts[state] = (counts[state] ?? 0) + 1;
  const rows = ordered.map((summary) => runRow(summary, site));
  const problems = unreadable.map(({ name, problem }) => [html`<b>${name}</b>`, badge('unreadable'), problem]);
  return {
    title: 'Runs',
    body: [
      html`<h1>Runs</h1>`,
      rows.length > 0 && panel('All runs', plainTable(columns, rows), { note: listCounts(counts) }),
      // In the same table, a long problem would squeeze every other row.
      problems.length > 0 && panel('Runs that cannot be read', plainTable(problemColumns, problems)),
    ],
  };
}

function runRow(summary: RunSummary, site: Site): Content[] {
  const { name, kind, phase, lastSeen, endedAt, controller, scheduled } = summary;
  const { share, progress, best } = pagesOf[kind].glance(summary);
  const lacksController = endedAt === undefined && controller === 'absent';
  return [
    html`<b>${link(name, site.runUrl(name))}</b>`,
    kind,
    [badge(phase), scheduled && html` ${badge('scheduled')}`],
    [share !== undefined && progressBar(share), progress],
    best ?? '–',
    [lastSeen === undefined ? 'never' : formatAgo(lastSeen), lacksController && html` ${badge('no controller')}`],
  ];
}
