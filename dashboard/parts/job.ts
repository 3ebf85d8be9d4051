import { quote } from '../../domain/jobs/shell.js';
import { handlerOf } from '../../kinds/index.js';
import { attemptHistory, type AttemptHistory } from '../../store/attempt-history.js';
import { asLaunched, workDirOf } from '../../store/code/frozen.js';
import type { RunFolder } from '../../store/run-folder.js';
import { formatCount, formatDuration, formatTime } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import type { Site } from '../site.js';
import { badge, empty, link, panel } from './blocks.js';
import { codePanel } from './code.js';
import { durationCell, isFailure, numeric, outcomeCells, plainTable, sortableTable } from './table.js';

const mostJobs = 2000;

/** The command, the code and the attempts of one job. */
export function jobPanels(run: RunFolder, key: string, site: Site): Content {
  const argv = run.attempts(key).at(-1)?.note('argv');
  const then = asLaunched(run, key);
  const command = argv ? html`<pre class="command">${argv.map(quote).join(' ')}</pre>` : empty('Not launched yet.');
  return [
    panel('Command', command, {
      note: argv && `${key}, in ${handlerOf(run).settingsOf(then, key).cwd ?? workDirOf(then, key)}`,
    }),
    codePanel(run, key, site),
    attemptsPanel(run, key, site),
  ];
}

/** One row a job, by its last attempt. Its time is that of them all. */
export function jobsPanel(title: string, run: RunFolder, keys: readonly string[], site: Site): Html {
  const rows = keys.slice(-mostJobs).flatMap((key) => {
    const history = attemptHistory(run, key);
    const last = history.at(-1);
    if (last === undefined) return [];
    const [state, reason] = outcomeCells(last.state, last.reason, () => site.logUrl(run.name, key));
    const times = history.flatMap((attempt) => runningTime(attempt) ?? []);
    const time = durationCell(times.length > 0 ? times.reduce((a, b) => a + b) : undefined);
    return [[{ text: key, href: site.jobUrl(run.name, key) }, state, last.attempt, time, reason]];
  });
  const columns = [{ name: 'Job' }, { name: 'State' }, numeric('Attempts'), numeric('Time'), { name: 'Reason' }];
  return panel(
    title,
    rows.length > 0
      ? sortableTable({ columns, rows }, { example: 'failed', name: 'jobs' })
      : empty('No job has been launched.'),
    {
      note: keys.length > mostJobs && `The last ${formatCount(mostJobs)} of ${formatCount(keys.length)}`,
    },
  );
}

/** Each leads to its log, but for a last one that has not failed, whose log is on the page. */
export function attemptsPanel(run: RunFolder, key: string, site: Site): Html {
  const history = attemptHistory(run, key);
  const row = (one: AttemptHistory): Content[] => {
    const { attempt, state, reason, host, schedulerId, queuedAt, startedAt, endedAt } = one;
    const ran = runningTime(one);
    return [
      link(
        `Attempt ${attempt}`,
        attempt < history.length || isFailure(state) ? site.logUrl(run.name, key, attempt) : undefined,
      ),
      badge(state),
      startedAt !== undefined && formatTime(startedAt),
      formatDuration((startedAt ?? endedAt ?? Date.now()) - queuedAt),
      ran !== undefined && formatDuration(ran),
      [host, schedulerId && `job ${schedulerId}`].filter(Boolean).join(', '),
      state === 'ended' ? 'waits for the controller to take it in' : reason,
    ];
  };
  const columns = ['Log', 'State', 'Started', 'Queued', 'Ran', 'Where', 'Reason'].map((name) => ({ name }));
  return panel('Attempts', history.length > 0 ? plainTable(columns, history.map(row)) : empty('None yet.'));
}

function runningTime({ startedAt, endedAt = Date.now() }: AttemptHistory): number | undefined {
  return startedAt === undefined ? undefined : endedAt - startedAt;
}
