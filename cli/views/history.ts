import { unitOf } from '../../domain/jobs/keys.js';
import { handlerOf } from '../../kinds/index.js';
import { historyOf, type HistoryRow } from '../../metrics/history.js';
import { JobMetrics } from '../../metrics/job-metrics.js';
import type { RunFolder } from '../../store/run-folder.js';
import { printable, printableJson, writeOut } from '../output.js';
import { csvLine } from './csv.js';

type Row = HistoryRow & { trial: string; job: string };

const columns = ['trial', 'name', 'step', 'value', 'source', 'job'] as const;
const charactersAtOnce = 64 * 1024;

/** Prints every report of every job, as it is read, since there may be more than one string can hold. */
export async function exportHistory(run: RunFolder, json: boolean): Promise<void> {
  const metric = run.spec.metric?.name;
  let [text, count] = [json ? '[' : csvLine(columns), 0];
  for (const job of run.jobKeys()) {
    const attempts = run.attempts(job);
    const reader = new JobMetrics(handlerOf(run).settingsOf(run, job), { metric, history: true });
    for (const report of historyOf(await reader.read(attempts, attempts.at(-1)?.hasExitRecord() ?? false), metric)) {
      const row: Row = { trial: unitOf(job), ...report, job };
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
