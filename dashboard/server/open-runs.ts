import { HTTPException } from 'hono/http-exception';
import { noticeFailure } from '../../kinds/notices.js';
import { summarize, type RunSummary } from '../../kinds/summary.js';
import { explainFault } from '../../store/faults.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { readTimetable } from '../../store/timetable.js';
import type { Unreadable } from '../pages/runs.js';

/** Keeps the folders of a home's runs open, since an open folder remembers what it has read. */
export class OpenRuns {
  private readonly byName = new Map<string, RunFolder>();
  private readonly ended = new WeakMap<RunFolder, { revision: number; summary: RunSummary }>();

  constructor(private readonly home: Home) {}

  /** A name may have passed to a new run since it was last asked for. */
  get(name: string): RunFolder {
    const [found, known] = [this.open(name), this.byName.get(name)];
    if (known?.id === found.id && known.dir === found.dir) return known;
    this.byName.set(name, found);
    return found;
  }

  summarizeAll(): [RunSummary[], Unreadable[]] {
    const [summaries, unreadable]: [RunSummary[], Unreadable[]] = [[], []];
    for (const name of this.home.runNames()) {
      try {
        summaries.push(this.summarize(this.get(name)));
      } catch (error) {
        unreadable.push({ name, problem: explainFault(error) });
      }
    }
    return [summaries, unreadable];
  }

  /** A run that has ended cannot change until something more is asked of it, but for its Schedule and notices. */
  summarize(run: RunFolder): RunSummary {
    const [{ revision }, known] = [run.journal.controls(), this.ended.get(run)];
    const summary = known?.revision === revision ? known.summary : summarize(run);
    if (summary.endedAt !== undefined) this.ended.set(run, { revision, summary });
    return { ...summary, scheduled: readTimetable(run), notifyFailure: noticeFailure(run) };
  }

  /** Tells a run whose folder is gone or damaged from a name that no run has. */
  private open(name: string): RunFolder {
    try {
      return this.home.getRun(name);
    } catch (error) {
      throw new HTTPException(this.home.runNames().includes(name) ? 410 : 404, { message: explainFault(error) });
    }
  }
}
