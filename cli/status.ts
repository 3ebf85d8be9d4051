import { summarize, type RunSummary } from '../kinds/summary.js';
import { explainFault } from '../store/faults.js';
import { Home } from '../store/home.js';
import { syncSchedules } from './control/sync-schedules.js';
import { answer, say, type JsonOption } from './output.js';
import { findRun } from './running/find-run.js';
import { listText, statusText, timetableText } from './views/status.js';

export async function status(name: string | undefined, options: JsonOption): Promise<void> {
  const home = new Home();
  const unstarted = await syncSchedules(home, name);
  const lines = unstarted.map(
    ({ name, scheduled }) => `${name} is scheduled, and has yet to start: ${timetableText(scheduled)}`,
  );
  if (name !== undefined) {
    if (unstarted.length > 0) return answer(options, unstarted[0], () => lines.join('\n'));
    const summary = summarize(findRun(home, name));
    return answer(options, summary, () => statusText(summary));
  }
  const summaries = home.runNames().flatMap((name) => summarizeIfReadable(home, name));
  summaries.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  const table = summaries.length > 0 || lines.length === 0 ? [listText(summaries)] : [];
  answer(options, [...summaries, ...unstarted], () => [...table, ...lines].join('\n'));
}

function summarizeIfReadable(home: Home, name: string): RunSummary[] {
  try {
    const run = home.findRun(name);
    return run ? [summarize(run)] : [];
  } catch (error) {
    say(`${name} cannot be read: ${explainFault(error)}`);
    return [];
  }
}
