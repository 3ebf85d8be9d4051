import { scheduleMacros, type ProbeTrainSpec } from '../../domain/spec/probe-train.js';
import type { CommonSummary } from '../../kinds/kind.js';
import { readBudget, type ScheduleRecord } from '../../kinds/probe-train/budget.js';
import { secondsInBudget, type ProbeTrainSummary } from '../../kinds/probe-train/summary.js';
import { attemptHistory } from '../../store/attempt-history.js';
import { readFrozenLock } from '../../store/digests/pins.js';
import { readReceipt } from '../../store/receipt.js';
import type { RunFolder } from '../../store/run-folder.js';
import { formatCount, formatDuration, formatNumber, formatTime } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import { glanceAtJobs } from '../job/index.js';
import type { KindPages } from '../kind.js';
import { empty, facts, figures, legend, panel } from '../parts/blocks.js';
import { jobCurves, metricsOf, metricsPanel } from '../parts/job-facts.js';
import { jobsPanel } from '../parts/job.js';
import { logPanel } from '../parts/log.js';
import { plainTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { budgetChart, budgetLegend, type Stretch } from './chart.js';

type Run = RunFolder<ProbeTrainSpec>;

const mostDigests = 100;

export const probeTrainPages: KindPages<ProbeTrainSpec, ProbeTrainSummary> = {
  glance: glanceAtJobs,
  panels,
  showsJobs: 'logs',
};

async function panels(run: Run, summary: CommonSummary & ProbeTrainSummary, site: Site): Promise<Content> {
  const { budgetSeconds, deadline, schedule, steps, state } = summary;
  const [budgetMs, leftMs] = [budgetSeconds * 1000, secondsInBudget(summary) * 1000];
  // With no schedule, as when none fitted, what the probe reported is all that there is.
  const measured = Object.entries(schedule ? { ...schedule.measurements } : await metricsOf(run, 'probe', site)).map(
    ([name, value]) => [name, formatNumber(value)] as const,
  );
  const chosen = schedule ? scheduleMacros.map((name) => [name, formatCount(schedule[name])] as const) : [];
  const phases = steps.map(({ job }) => job);
  return [
    figures([
      {
        label: 'Budget',
        value: formatDuration(budgetMs),
        detail: 'For both phases; a queue stops the clock, and a pause does not',
      },
      {
        label: state === 'completed' ? 'Unused' : 'Left',
        value: formatDuration(leftMs),
        detail: deadline && `${leftMs > 0 ? 'Deadline:' : 'The deadline passed on'} ${formatTime(deadline)}`,
      },
      {
        label: 'Updates',
        value: schedule ? formatCount(schedule.max_updates) : '–',
        detail: schedule && `Expected to take ${formatDuration(schedule.expectedSeconds * 1000)}`,
      },
    ]),
    panel('Budget', budgetChart(stretchesOf(run, schedule), budgetMs), {
      note: legend(budgetLegend),
    }),
    panel('Measurements', facts(measured, 'The probe has given none.'), { span: 4 }),
    panel('Schedule', facts(chosen, summary.endedAt ? 'None was chosen.' : 'It is chosen when the probe ends.'), {
      span: 4,
    }),
    metricsPanel(await metricsOf(run, 'train', site), { span: 4, note: 'Of the training' }),
    await jobCurves(run, 'train', site),
    jobsPanel('Phases', run, phases, site),
    digestsPanel(run),
    logPanel(run, phases.at(-1) ?? 'probe', site),
  ];
}

/** Times are by the budget's clock, which stands still in a queue. */
function stretchesOf(run: Run, schedule: ScheduleRecord | undefined): Stretch[] {
  const { budget, schedule: settings } = run.spec;
  const stretches: Stretch[] = [
    { name: 'reserve', from: (budget - settings.reserveSeconds) * 1000, to: budget * 1000 },
  ];
  if (schedule) {
    const from = (budget - schedule.secondsLeft) * 1000;
    stretches.push({ name: 'planned', from, to: from + schedule.expectedSeconds * 1000 });
  }
  let zero = Date.parse(readBudget(run)?.startedAt ?? run.record.createdAt);
  for (const name of ['probe', 'train'] as const) {
    for (const { queuedAt, startedAt, endedAt = Date.now() } of attemptHistory(run, name)) {
      if (startedAt === undefined) continue;
      zero += startedAt - queuedAt;
      stretches.push({ name, from: startedAt - zero, to: endedAt - zero });
    }
  }
  return stretches;
}

function digestsPanel(run: Run): Html {
  const lock = readFrozenLock(run);
  const rows = [
    ...(lock ? [['lock', 'The lock file', lock.digest], ...[...lock.files].map((file) => ['input', ...file])] : []),
    ...Object.entries(readReceipt(run)?.outputs ?? {}).map((file) => ['output', ...file]),
  ];
  const shown = rows.slice(0, mostDigests).map(([role, path, digest]) => [role, path, html`<code>${digest}</code>`]);
  return panel(
    'Digests',
    rows.length > 0
      ? plainTable([{ name: 'Role' }, { name: 'File' }, { name: 'SHA-256' }], shown)
      : empty('Nothing is pinned. Outputs are digested when the run completes.'),
    { note: rows.length > mostDigests && `The first ${mostDigests} of ${formatCount(rows.length)}` },
  );
}
