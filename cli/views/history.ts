import { unitOf } from '../../domain/jobs/keys.js';
import { handlerOf } from '../../kinds/index.js';
import { jobsWithin } from '../../kinds/parts.js';
import { historyOf, type HistoryRow } from '../../metrics/history.js';
import { JobMetrics } from '../../metrics/job-metrics.js';
import type { RunFolder } from '../../store/run-folder.js';
import { printable, printableJson, writeOut } from '../output.js';
import { csvLine } from './csv.js';

type Row = HistoryRow & { trial: string; job: string };

const columns = ['trial', 'name', 'step', 'value', 'source', 'job'] as const;
const charactersAtOnce = 64 * 1024;

/** Prints every report of every job, as it is read, since there may be more than one string can hold. */
export async function exportHistory(whole: RunFolder, json: boolean): Promise<void> {
  let [text, count] = [json ? '[' : csvLine(columns), 0];
  for (const { run, key: job, label } of jobsWithin(whole)) {
    const [metric, attempts] = [run.spec.metric?.name, run.attempts(job)];
    const reader = new JobMetrics(handlerOf(run).settingsOf(run, job), { metric, history: true });
    for (const report of historyOf(await reader.read(attempts, attempts.at(-1)?.hasExitRecord() ?? false), metric)) {
      const row: Row = { trial: label.slice(0, -job.length) + unitOf(job), ...report, job: label };
      text += json
        ? `${count++ === 0 ? '' : ','}\n  ${printableJson(row, 0)}`
        : printable(csvLine(columns.map((column) => row[column] ?? undefined)));
      if (text.length < charactersAtOnce) continue;
      await writeOut(text);
      text = '';
    }
  }
  await writeOut(json ? `${text}\n]\n` : text);
}
