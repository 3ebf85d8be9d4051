import { join } from 'node:path';
import { formatJson } from '../domain/json.js';
import { controlsAfter, nextPhase, type Controls, type RunEvent } from '../domain/lifecycle.js';
import { createOnce, readRecord } from './files.js';

export type RecordedEvent = RunEvent & { at: string; id?: string };

/** What has been asked of a run, and how it ended: one numbered file an event, so that no file has two writers. */
export class Journal {
  private readonly known: RecordedEvent[] = [];

  constructor(private readonly dir: string) {}

  events(): readonly RecordedEvent[] {
    for (let next; (next = readRecord<RecordedEvent>(this.pathOf(this.known.length + 1)));) this.known.push(next);
    return this.known;
  }

  controls(): Controls {
    return controlsAfter(this.events());
  }

  /** Records the event if it means anything in the run's phase, and says whether it did. One `id` is recorded once. */
  async append(event: RunEvent, id?: string): Promise<boolean> {
    for (;;) {
      const { phase, revision } = this.controls();
      if (id !== undefined && this.known.some((earlier) => earlier.id === id)) return true;
      if (nextPhase(phase, event) === undefined) return false;
      if (await this.appendAfter(revision, event, id)) return true;
    }
  }

  /** Records the event only if nothing has been recorded since `revision`. */
  appendAfter(revision: number, event: RunEvent, id?: string): Promise<boolean> {
    return createOnce(this.pathOf(revision + 1), `${formatJson({ ...event, at: new Date(), id }, 2)}\n`);
  }

  private pathOf(number: number): string {
    return join(this.dir, `${String(number).padStart(4, '0')}.json`);
  }
}
