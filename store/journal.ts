import { join } from 'node:path';
import { controlsAfter, nextPhase, type Amendment, type Controls, type RunEvent } from '../domain/lifecycle.js';
import { describeDamage, readOrStandIn } from './damage.js';
import { listFolder } from './files.js';
import { NumberedLog } from './numbered-log.js';

export type RecordedEvent = RunEvent & { at?: string; id?: string };

class Events {
  readonly all: RecordedEvent[] = [];
  readonly amendments: (Amendment & { at?: string })[] = [];

  apply(event: RecordedEvent): void {
    this.all.push(event);
    if (event.type === 'amend') this.amendments.push(event);
  }
}

/** What has been asked of a run, and how it ended. It is the authority on the run's state. */
export class Journal {
  private readonly log: NumberedLog<RecordedEvent, never, Events>;
  private known?: Events;

  constructor(dir: string) {
    const pathOf = (number: number): string => join(dir, `${String(number).padStart(4, '0')}.json`);
    const lost = (reason: string): RecordedEvent => ({ type: 'lost', reason });
    let last: number | undefined;
    const read = (number: number): RecordedEvent | undefined => {
      last ??= listFolder(dir).reduce((most, name) => Math.max(most, Number(/^\d+(?=\.json$)/.exec(name)) || 0), 0);
      const event = readOrStandIn<RecordedEvent>(pathOf(number), 'type', lost);
      return event ?? (number < last ? lost(describeDamage(pathOf(number), 'missing')) : undefined);
    };
    this.log = new NumberedLog({ pathOf, read }, () => new Events());
  }

  events(): readonly RecordedEvent[] {
    return this.log.state().all;
  }

  /** As of the last look at the events. It is asked so often that it makes no look of its own. */
  get amendments(): Readonly<Events['amendments']> {
    return (this.known ??= this.log.state()).amendments;
  }

  controls(): Controls {
    return controlsAfter(this.events());
  }

  /** Records the event if it means anything in the run's phase, and says whether it did. One `id` is recorded once. */
  async append(event: RunEvent, id?: string): Promise<boolean> {
    const isKnown = (events: readonly RecordedEvent[]): boolean =>
      id !== undefined && events.some((one) => one.id === id);
    const decide = ({ all }: Events): RecordedEvent | undefined =>
      isKnown(all) || nextPhase(controlsAfter(all).phase, event) === undefined ? undefined : { ...event, id };
    return (await this.log.append(decide)) !== undefined || isKnown(this.events());
  }

  /** Records the event only if nothing has been recorded since `revision`, and says whether it did. */
  async appendAfter(revision: number, event: RunEvent): Promise<boolean> {
    const recorded = await this.log.append(({ all }) => (all.length === revision ? event : undefined));
    // An amendment is in force only once it has been read back.
    return this.events().length > revision && recorded !== undefined;
  }
}
