import { UserError } from '../../domain/errors.js';
import type { Phase } from '../../domain/lifecycle.js';
import { planRetry } from '../../kinds/requests.js';
import type { RunSummary } from '../../kinds/summary.js';
import { whyWaiting } from '../../store/live-jobs.js';
import type { RunFolder } from '../../store/run-folder.js';
import type { Timetable } from '../../store/timetable.js';
import type { Page } from '../document.js';
import { formatDuration, formatTime } from '../format.js';
import { html, type Content } from '../html.js';
import { pagesOf } from '../kinds.js';
import { amendmentsPanel } from '../parts/amendments.js';
import { heading, link, notice } from '../parts/blocks.js';
import { formatCommit } from '../parts/code.js';
import { controls, runActions } from '../parts/controls.js';
import { logPanel } from '../parts/log.js';
import { usagePanel, usageText } from '../parts/usage.js';
import { runClock } from '../run-clock.js';
import type { Site } from '../site.js';

const mostReasons = 3;
const meanings: Partial<Record<Phase, string>> = {
  paused: 'Nothing new starts until the run is resumed. Running jobs go on.',
  stopping: 'Nothing new starts, and the run ends when its running jobs have.',
};

export async function runPage(run: RunFolder, summary: RunSummary, site: Site): Promise<Page> {
  const { name, kind, phase, createdAt, endedAt, scheduled, failedJob, warnings, notes, workDir } = summary;
  const note = (text: string): Content => html`<p class="quiet note">${text}</p>`;
  // Nearly every sweep says where its frozen code is, which is no news.
  const isFootnote = (text: string): boolean => workDir !== undefined && text.endsWith(workDir);
  const pages = pagesOf[kind];
  const details = [
    kind,
    `started ${formatTime(createdAt)}`,
    scheduled ? scheduleText(scheduled) : endedAt && `took ${formatDuration(runClock(run)(Date.parse(endedAt)))}`,
    ...usageText(summary),
    summary.code && `commit ${formatCommit(summary.code)}`,
  ];
  return {
    title: `${name} (${phase})`,
    trail: [name],
    body: [
      heading({
        title: name,
        state: phase,
        detail: details.filter(Boolean).join(' · '),
        controls: controls(site, name, runActions(phase, pages.hasWorkToRetry?.(summary) ?? hasWorkToRetry(run))),
        notices: [
          troubles(summary, site),
          reasonsToWait(summary),
          pages.notices?.(summary, site),
          warnings.map((warning) => notice('warn', warning)),
          notes.filter((text) => !isFootnote(text)).map(note),
        ],
      }),
      // The cause is most often in this log.
      failedJob && !pages.showsJobs && logPanel(run, failedJob.job, site),
      usagePanel(summary),
      await pages.panels(run, summary, site),
      amendmentsPanel(summary),
      notes.filter(isFootnote).map(note),
    ],
  };
}

/** The button is there only if the command would do something. */
function hasWorkToRetry(run: RunFolder): boolean {
  try {
    planRetry(run);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

function scheduleText({ when, paused, nextTickAt = '' }: Timetable): string {
  const next = Date.parse(nextTickAt) > Date.now() ? `, next at ${formatTime(nextTickAt)}` : '';
  return `scheduled${when ? ` ${when}` : ''}${paused ? ', paused in Temporal' : next}`;
}

function troubles(summary: RunSummary, site: Site): Content {
  const { name, state, phase, reason, failedJob, trouble, notifyFailure, controller, lastSeen, endedAt } = summary;
  const culprit =
    failedJob &&
    pagesOf[summary.kind].showsJobs !== 'whole' &&
    html` · ${link(`See ${failedJob.job}`, site.logUrl(name, failedJob.job))}`;
  const unattended = html`No controller
    ${lastSeen ? `has been seen since ${formatTime(lastSeen)}` : 'has been seen yet'}. Running jobs go on;
    <code>longhaul wait ${name}</code> takes the run up again.`;
  const why = reason ?? meanings[phase];
  return [
    why && notice(state === 'failed' ? 'bad' : state === 'paused' ? 'warn' : 'accent', [why, culprit]),
    trouble && notice('warn', trouble),
    notifyFailure && notice('warn', `The notify command failed: ${notifyFailure}`),
    site.live && endedAt === undefined && controller === 'absent' && notice('warn', unattended),
  ];
}

function reasonsToWait({ jobs }: RunSummary): Content {
  const lines = whyWaiting(jobs.filter(({ reason }) => reason !== undefined));
  return lines.slice(0, mostReasons).map((line) => notice('accent', line));
}
