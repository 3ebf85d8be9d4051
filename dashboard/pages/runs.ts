import type { RunSummary } from '../../kinds/summary.js';
import type { Page } from '../document.js';
import type { Row } from '../explore/rows.js';
import { formatAgo, formatCount, formatTime, listCounts, shorten } from '../format.js';
import { html } from '../html.js';
import { pagesOf } from '../kinds.js';
import { badge, panel } from '../parts/blocks.js';
import { numeric, plainTable, sortableTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { messagePage } from './message.js';

/** A run that is listed, but whose folder is gone or damaged. */
export interface Unreadable {
  name: string;
  problem: string;
}

const columns = [
  ...['Run', 'Kind', 'State', 'Progress', 'Best result', 'Last seen'].map((name) => ({ name })),
  numeric('Failures'),
  { name: 'Started', isHidden: true },
  { name: 'Reason' },
];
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
      rows.length > 0 &&
        panel('All runs', sortableTable({ columns, rows }, { example: 'sweep failures>0' }), {
          note: listCounts(counts),
        }),
      // In the same table, a long problem would squeeze every other row.
      problems.length > 0 && panel('Runs that cannot be read', plainTable(problemColumns, problems)),
    ],
  };
}

function runRow(summary: RunSummary, site: Site): Row {
  const { name, kind, phase, reason, failedJob, createdAt, lastSeen, endedAt, controller, scheduled } = summary;
  const { share, progress, best, failures } = pagesOf[kind].glance(summary);
  const lacksController = endedAt === undefined && controller === 'absent';
  const logUrl = failedJob && site.logUrl(name, failedJob.job);
  const seen = lastSeen === undefined ? { text: 'never' } : { text: formatAgo(lastSeen), key: -Date.parse(lastSeen) };
  const failuresUrl = site.runUrl(name) + (pagesOf[kind].showsJobs ? '' : '&filter=state%3Dfailed#table');
  return [
    { text: name, href: site.runUrl(name) },
    kind,
    { text: phase, isState: true, href: logUrl, remark: scheduled && 'scheduled' },
    { text: progress, share, key: 100 * (share ?? 0) },
    best ?? '',
    { ...seen, remark: lacksController ? 'no controller' : undefined },
    { text: formatCount(failures), key: failures, href: failures > 0 ? failuresUrl : undefined },
    { text: formatTime(createdAt), key: Date.parse(createdAt) },
    phase === 'failed' && reason ? { text: shorten(reason, 300), href: logUrl } : '',
  ];
}
