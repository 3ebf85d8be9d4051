import { columns, formatAgo, formatSeconds, labelled, lastFew, progressBar } from '../../domain/format.js';
import { formatHours } from '../../domain/usage.js';
import { handlers } from '../../kinds/index.js';
import type { Description } from '../../kinds/kind.js';
import type { RunSummary } from '../../kinds/summary.js';
import { whyWaiting, type LiveJob } from '../../store/live-jobs.js';
import type { Timetable } from '../../store/timetable.js';

const mostJobsShown = 10;

export function statusText(summary: RunSummary): string {
  const { name, kind, phase, reason, failedJob, trouble, jobs, dir, endedAt, scheduled, notifyFailure, warnings } =
    summary;
  const view = describe(summary);
  const log = failedJob?.logTail ? failedJob.logTail.split('\n').map((line) => `| ${line}`) : undefined;
  const rows = [
    ['progress', [view.progress, ...timeLeft(summary, view.secondsLeft)].join('; ')],
    ...view.details,
    ...labelled('usage', usageLines(summary)),
    ...labelled('amended', lastFew(summary.amendments.map(amendmentLine))),
    ...labelled('jobs', jobLines(jobs)),
    ...labelled('reason', reason?.split('\n')),
    ...labelled('trouble', trouble?.split('\n')),
    ...labelled('log', log && [`the end of "longhaul logs ${name} ${failedJob?.job}":`, ...log]),
    ...labelled('warning', warnings),
    ...labelled('note', summary.notes),
    ...labelled(
      'commit',
      summary.code && [summary.code.commit.slice(0, 7) + (summary.code.dirty ? ', with changes' : '')],
    ),
    ...labelled('notify', notifyFailure?.split('\n')),
    ...labelled('schedule', scheduled && [timetableText(scheduled)]),
    ...labelled('controller', endedAt ? [] : [controllerText(summary)]),
    ['folder', dir],
  ];
  return [
    `${name} (${kind}) ${endedAt ? `${phase}, ${formatAgo(endedAt)}` : `is ${phase}`}`,
    ...columns(rows, '  '),
  ].join('\n');
}

export function listText(summaries: readonly RunSummary[]): string {
  if (summaries.length === 0) return 'There are no runs yet. Start one with: longhaul run sweep.yaml';
  const rows = summaries.map((summary) => {
    const { progress, best = '' } = describe(summary);
    return [
      summary.name,
      summary.kind,
      summary.scheduled ? `${summary.phase}, scheduled ${summary.scheduled.when ?? ''}`.trim() : summary.phase,
      progress,
      best,
      summary.lastSeen ? formatAgo(summary.lastSeen) : 'never',
    ];
  });
  return columns([['NAME', 'KIND', 'STATE', 'PROGRESS', 'BEST', 'LAST SEEN'], ...rows]).join('\n');
}

/** For a terminal, where it is redrawn in place. */
export function liveText(summary: RunSummary): string {
  const { share, progress, best, secondsLeft } = describe(summary);
  const bar = share === undefined ? '' : `${progressBar(share)} `;
  return [
    `${summary.name} is ${summary.phase}. Ctrl-C detaches.`,
    [bar + progress, ...timeLeft(summary, secondsLeft)].join('  '),
    ...(best ? [`best ${best}`] : []),
  ].join('\n');
}

/** For a log file. It stays the same until something happens. */
export function plainText(summary: RunSummary): string {
  const { progress, best } = describe(summary);
  return `${summary.name} ${summary.phase}: ${progress}${best ? `; best ${best}` : ''}`;
}

export function timetableText({
  when = 'a Temporal Schedule',
  paused,
  lastTickAt,
  nextTickAt = '',
}: Timetable): string {
  const secondsToGo = (Date.parse(nextTickAt) - Date.now()) / 1000;
  const next = paused ? ['paused in Temporal'] : secondsToGo > 0 ? [`next in ${formatSeconds(secondsToGo)}`] : [];
  return [when, ...(lastTickAt ? [`last tick ${formatAgo(lastTickAt)}`] : []), ...next].join('; ');
}

/** The estimate is for all the work that remains, which a paused or ending run is not about to do. */
function timeLeft({ phase }: RunSummary, seconds: number | undefined): string[] {
  return seconds === undefined || phase !== 'running' ? [] : [`about ${formatSeconds(seconds)} left`];
}

function usageLines({ usage: { jobHours, gpuHours }, budget }: RunSummary): string[] {
  const of = (limit?: number): string => (limit === undefined ? '' : ` of ${formatHours(limit)}`);
  const parts = [
    (jobHours > 0 || budget?.jobHours) && `${formatHours(jobHours)}${of(budget?.jobHours)} job hours`,
    (gpuHours > 0 || budget?.gpuHours) && `${formatHours(gpuHours)}${of(budget?.gpuHours)} GPU hours`,
    budget?.until && `until ${new Date(budget.until).toLocaleString('sv')}`,
    budget && `${Math.floor(100 * budget.shareUsed)}% of the budget`,
  ].filter(Boolean);
  return parts.length > 0 ? [parts.join(', ')] : [];
}

function amendmentLine({ revision, at = '', changes }: RunSummary['amendments'][number]): string {
  return `${changes.map(({ key }) => key).join(', ')} (revision ${revision}, ${formatAgo(at)})`;
}

function jobLines(jobs: readonly LiveJob[]): string[] {
  const waiting = whyWaiting(jobs.filter(({ state }) => state === 'waiting'));
  const started = jobs.filter(({ state }) => state !== 'waiting');
  return [
    ...started.slice(0, mostJobsShown).map(startedLine),
    ...(started.length > mostJobsShown ? [`... and ${started.length - mostJobsShown} more`] : []),
    ...waiting.slice(0, mostJobsShown),
  ];
}

function startedLine({ job, attempt, state, host, schedulerId, startedAt = Date.now() }: LiveJob): string {
  const name = `${job}${attempt > 1 ? ` (attempt ${attempt})` : ''}`;
  if (state === 'ended') return `${name} has ended, and is yet to be taken in`;
  return `${name} has run for ${formatSeconds((Date.now() - startedAt) / 1000)} on ${host}${schedulerId ? ` as job ${schedulerId}` : ''}`;
}

function controllerText({ name, controller, lastSeen }: RunSummary): string {
  const seen = lastSeen === undefined ? 'not seen yet' : `last seen ${formatAgo(lastSeen)}`;
  return controller === 'present'
    ? seen
    : `${seen}. Running jobs go on; "longhaul wait ${name}" takes the run up again`;
}

function describe(summary: RunSummary): Description {
  return handlers[summary.kind].describe(summary);
}
