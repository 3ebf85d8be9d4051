import { WorkflowNotFoundError, type Client, type ScheduleDescription } from '@temporalio/client';
import { cadenceFromWords } from '../../domain/cadence.js';
import { formatJson } from '../../domain/json.js';
import { readCache, replaceFile } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { readTimetable } from '../../store/timetable.js';
import { deleteSchedule, describeSchedule, tickOf, timesOf, type Times } from './options.js';

/** A run's cadence.json. */
interface Saved {
  revision: number;
  /** Absent once the Schedule has been removed. */
  times?: Times;
}

/**
 * Keeps each Schedule in its run's folder. A revision is noted in Temporal's namespace before the folder gets it, so a
 * database with a lower one has lost something. With the same one, any difference is the work of Temporal's CLI.
 */
export class ScheduleBackup {
  constructor(
    private readonly client: Client,
    private readonly taskQueue: string,
  ) {}

  async save(run: RunFolder, description: ScheduleDescription | undefined): Promise<void> {
    const saved = readSaved(run);
    const times = description && { spec: description.spec, policies: description.policies, state: description.state };
    if (JSON.stringify(times) === JSON.stringify(saved?.times)) return;
    const revision = (saved?.revision ?? 0) + 1;
    await this.noteRevision(run, revision);
    replaceFile(run.path('cadence.json'), `${formatJson({ revision, times }, 2)}\n`, { flush: true });
  }

  /** Makes, changes or removes the Schedule as the folder says, if the database is behind the folder. */
  async restore(run: RunFolder): Promise<void> {
    const saved = readSaved(run);
    if (saved === undefined) return this.restoreFromWords(run);
    if (Number((await this.notedRevisions())[keyOf(run)] ?? 0) >= saved.revision) return;
    await this.put(run, saved.times && withDates(saved.times));
    await this.noteRevision(run, saved.revision);
  }

  /** Of the runs that have had a Schedule in this database. */
  async names(): Promise<string[]> {
    return Object.keys(await this.notedRevisions()).flatMap((key) => /^schedule\/(.+)\//.exec(key)?.[1] ?? []);
  }

  /** Format 1 has no revision. A database that knows the run is the one that its Schedule was in. */
  private async restoreFromWords(run: RunFolder): Promise<void> {
    const { when = '', paused } = readTimetable(run) ?? {};
    const cadence = cadenceFromWords(when);
    if (cadence === undefined || (await this.describe(run)) || (await this.hasWorkflow(run))) return;
    await this.put(run, { ...timesOf(cadence), state: { paused } });
  }

  private async put(run: RunFolder, times: Times | undefined): Promise<void> {
    if (await this.describe(run)) await deleteSchedule(this.client, run.name);
    if (times)
      await this.client.schedule.create({ ...times, scheduleId: run.name, action: tickOf(run, this.taskQueue) });
  }

  private describe(run: RunFolder): Promise<ScheduleDescription | undefined> {
    return describeSchedule(this.client, run.name, this.taskQueue);
  }

  private async hasWorkflow(run: RunFolder): Promise<boolean> {
    try {
      await this.client.workflow.getHandle(run.name).describe();
      return true;
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return false;
      throw error;
    }
  }

  private async notedRevisions(): Promise<Partial<Record<string, string>>> {
    const { namespace } = this.client.options;
    const { namespaceInfo } = await this.client.workflowService.describeNamespace({ namespace });
    return namespaceInfo?.data ?? {};
  }

  private async noteRevision(run: RunFolder, revision: number): Promise<void> {
    const { namespace } = this.client.options;
    const updateInfo = { data: { [keyOf(run)]: String(revision) } };
    await this.client.workflowService.updateNamespace({ namespace, updateInfo });
  }
}

function keyOf(run: RunFolder): string {
  return `schedule/${run.name}/${run.id}`;
}

function readSaved(run: RunFolder): Saved | undefined {
  return readCache(run.path('cadence.json'));
}

function withDates({ spec, ...rest }: Times): Times {
  const [startAt, endAt] = [spec.startAt, spec.endAt].map((time) => time && new Date(time));
  return { ...rest, spec: { ...spec, startAt, endAt } };
}
