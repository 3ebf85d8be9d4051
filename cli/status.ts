import { explainFault } from '../store/faults.js';
import { Home } from '../store/home.js';
import { summarize, type RunSummary } from '../store/summary/index.js';
import { findRun } from './find-run.js';
import { answer, say, type JsonOption } from './output.js';
import { listText, statusText } from './views/status.js';

export function status(name: string | undefined, options: JsonOption): void {
  const home = new Home();
  if (name !== undefined) {
    const summary = summarize(findRun(home, name));
    return answer(options, summary, () => statusText(summary));
  }
  const summaries = home.runNames().flatMap((name) => summarizeIfReadable(home, name));
  summaries.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  answer(options, summaries, () => listText(summaries));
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
