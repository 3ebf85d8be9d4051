import { quote } from '../../domain/jobs/shell.js';
import { handlerOf } from '../../kinds/index.js';
import { attemptHistory, type AttemptHistory } from '../../store/attempt-history.js';
import { workDirOf } from '../../store/code/frozen.js';
import type { RunFolder } from '../../store/run-folder.js';
import { formatCount, formatDuration, formatTime } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import type { Site } from '../site.js';
import { badge, empty, link, panel } from './blocks.js';
import { logPanel } from './log.js';
import { durationCell, numeric, plainTable, sortableTable } from './table.js';

const mostAttempts = 50;
const mostJobs = 2000;

/** The command, the attempts and the log of one job. */
export function jobPanels(run: RunFolder, key: string, site: Site): Html[] {
  const argv = run.attempts(key).at(-1)?.note('argv');
  const command = argv ? html`<pre class="command">${argv.map(quote).join(' ')}</pre>` : empty('Not launched yet.');
  return [
    panel('Command', command, {
      note: argv && `${key}, in ${handlerOf(run).settingsOf(run, key).cwd ?? workDirOf(run, key)}`,
    }),
    attemptsPanel(run, key, site),
    logPanel(run, key, site),
  ];
}

/** One row a job, by its last attempt. */
export function jobsPanel(title: string, run: RunFolder, keys: readonly string[], site: Site): Html {
  const rows = keys.slice(-mostJobs).flatMap((key) => {
    const last = attemptHistory(run, key).at(-1);
    if (last === undefined) return [];
    const [name, state] = [
      { text: key, href: site.jobUrl(run.name, key) },
      { text: last.state, isState: true },
    ];
    return [[name, state, String(last.attempt), durationCell(runningTime(last)), last.reason ?? '']];
  });
  const columns = [{ name: 'Job' }, { name: 'State' }, numeric('Attempts'), numeric('Time'), { name: 'Reason' }];
  return panel(title, rows.length > 0 ? sortableTable(columns, rows, 'failed') : empty('No job has been launched.'), {
    note: keys.length > mostJobs && `The last ${formatCount(mostJobs)} of ${formatCount(keys.length)}`,
  });
}

function attemptsPanel(run: RunFolder, key: string, { live }: Site): Html {
  const history = attemptHistory(run, key);
  const row = (one: AttemptHistory): Content[] => {
    const { attempt, state, reason, host, schedulerId, queuedAt, startedAt, endedAt } = one;
    const ran = runningTime(one);
    return [
      link(`Attempt ${attempt}`, startedAt === undefined ? undefined : live?.logUrl(run.name, key, attempt)),
      badge(state),
      startedAt !== undefined && formatTime(startedAt),
      formatDuration((startedAt ?? endedAt ?? Date.now()) - queuedAt),
      ran !== undefined && formatDuration(ran),
      [host, schedulerId && `job ${schedulerId}`].filter(Boolean).join(', '),
      state === 'ended' ? 'waits for the controller to take it in' : reason,
    ];
  };
  const columns = ['Log', 'State', 'Started', 'Queued', 'Ran', 'Where', 'Reason'].map((name) => ({ name }));
  return panel(
    'Attempts',
    history.length > 0 ? plainTable(columns, history.slice(-mostAttempts).map(row)) : empty('None yet.'),
    { note: history.length > mostAttempts && `The last ${mostAttempts} of ${history.length}` },
  );
}

function runningTime({ startedAt, endedAt = Date.now() }: AttemptHistory): number | undefined {
  return startedAt === undefined ? undefined : endedAt - startedAt;
}
