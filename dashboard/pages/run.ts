import { UserError } from '../../domain/errors.js';
import type { Phase } from '../../domain/lifecycle.js';
import { planRetry } from '../../store/retry.js';
import type { RunFolder } from '../../store/run-folder.js';
import type { RunSummary } from '../../store/summary/index.js';
import type { Timetable } from '../../store/timetable.js';
import type { Page } from '../document.js';
import { formatDuration, formatTime } from '../format.js';
import { html, type Content } from '../html.js';
import { heading, link, notice } from '../parts/blocks.js';
import { controls, runActions } from '../parts/controls.js';
import { jobFacts } from '../parts/job-facts.js';
import { jobPanels } from '../parts/job.js';
import { logPanel } from '../parts/log.js';
import type { Site } from '../site.js';
import { evalPanels } from './eval.js';
import { probeTrainPanels } from './probe-train.js';
import { sweepPanels } from './sweep.js';
import { zooPanels, zooWarnings } from './zoo.js';

const mostReasons = 3;
const meanings: Partial<Record<Phase, string>> = {
  paused: 'Nothing new starts until the run is resumed. Running jobs go on.',
  stopping: 'Nothing new starts, and the run ends when its running jobs have.',
};

export async function runPage(run: RunFolder, summary: RunSummary, site: Site): Promise<Page> {
  const { name, kind, phase, createdAt, endedAt, scheduled, failedJob } = summary;
  const took = endedAt && !scheduled && ` · took ${formatDuration(Date.parse(endedAt) - Date.parse(createdAt))}`;
  return {
    title: `${name} (${phase})`,
    trail: [name],
    body: [
      heading({
        title: name,
        state: phase,
        detail: html`${kind} · started ${formatTime(createdAt)}${took}${scheduled && ` · ${scheduleText(scheduled)}`}`,
        controls: controls(site, name, runActions(phase, hasWorkToRetry(run, summary))),
        notices: [troubles(summary, site), reasonsToWait(summary), kind === 'zoo' && zooWarnings(summary)],
      }),
      // The cause is most often in this log, which the kinds with steps show in any case.
      failedJob && !('steps' in summary) && logPanel(run, failedJob.job, site),
      await kindPanels(run, summary, site),
    ],
  };
}

async function kindPanels(run: RunFolder, summary: RunSummary, site: Site): Promise<Content> {
  switch (summary.kind) {
    case 'sweep':
      return sweepPanels(run.as('sweep'), summary, site);
    case 'job':
      return [await jobFacts(run, 'job', site), jobPanels(run, 'job', site)];
    case 'probe-train':
      return probeTrainPanels(run.as('probe-train'), summary, site);
    case 'zoo':
      return zooPanels(run.as('zoo'), summary, site);
    case 'eval':
      return evalPanels(run.as('eval'), summary, site);
  }
}

/** The button is there only if the command would do something. A sweep's counts spare a walk through its jobs. */
function hasWorkToRetry(run: RunFolder, summary: RunSummary): boolean {
  if (summary.kind === 'sweep') return summary.counts.failed > 0;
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
    failedJob && summary.kind !== 'job' && html` · ${link(`See ${failedJob.job}`, site.jobUrl(name, failedJob.job))}`;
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
  const reasons = [...new Set(jobs.flatMap(({ reason }) => reason ?? []))];
  return reasons.slice(0, mostReasons).map((reason) => {
    const [first, ...others] = jobs.filter((job) => job.reason === reason);
    return notice(
      'accent',
      `${first?.job} ${others.length > 0 ? `and ${others.length} more wait` : 'waits'}: ${reason}`,
    );
  });
}
