import { join } from 'node:path';
import type { Environment } from '../../../domain/jobs/environment.js';
import type { HtcondorSettings } from '../../../domain/spec/backend.js';
import { createOnce } from '../../../store/files.js';
import { Refusal, type Backend, type Batch, type Selection, type TaskStatus } from '../backend.js';
import { CallError, Scheduler } from '../scheduler/scheduler.js';
import { statusesOf, stubArguments, writeTaskList, type Sighting } from '../scheduler/stub.js';
import { attributes, parseJobAds } from './job-ads.js';
import { couldEverRun, environmentScript, explainSubmit, submitFile } from './submit-file.js';

const unseenRemedy =
  'Keep the spec and its "output" on a shared file system, and name the machines that mount it in backend.requirements.';

export class HtcondorBackend extends Scheduler implements Backend {
  readonly programs = ['condor_submit', 'condor_q', 'condor_rm', 'condor_status'];
  private readonly mostMemoryByNeeds = new Map<string, number>();

  /** The schedd's limits cannot be read from here, but it says when a submission is over one. */
  largestBatch(): Promise<number> {
    return Promise.resolve(Infinity);
  }

  describe(batch: Batch<HtcondorSettings>): string {
    return `condor_submit -terse - <<'EOF'\n${this.submitFile(batch)}EOF`;
  }

  async submit(batch: Batch<HtcondorSettings>): Promise<string> {
    const { home, run, environment } = this.context;
    const mostMemory = await this.checkPool(batch);
    await writeTaskList(run, batch);
    const cwd = await home.privateFolder('environments');
    await createOnce(join(cwd, this.environmentFile), environmentScript(environment), 0o600);
    try {
      const input = this.submitFile(batch, mostMemory);
      return (await this.call('condor_submit', ['-terse', '-'], { input, cwd })).trim();
    } catch (error) {
      throw error instanceof CallError ? explainSubmit(error) : error;
    }
  }

  async find({ name }: Batch): Promise<string | undefined> {
    return (await this.list()).find(({ batch }) => batch === name)?.id;
  }

  async status(batches: readonly Batch[], since?: number): Promise<TaskStatus[][]> {
    return statusesOf(batches, await this.list(since), unseenRemedy);
  }

  cancel(selections: readonly Selection[]): Promise<void> {
    return this.remove(
      selections.map(({ batch, tasks }) =>
        tasks.length === batch.attempts.length ? isIn(batch) : `${isIn(batch)} && member(ProcId, {${tasks.join()}})`,
      ),
    );
  }

  cancelAll(): Promise<void> {
    return this.remove([`LonghaulRun =?= "${this.context.run.id}"`]);
  }

  cleanUp(batches: readonly Batch[]): Promise<void> {
    return this.remove(batches.map(isIn));
  }

  /** A task that a job factory has yet to make is in no queue, and would read as ended. */
  protected override get environment(): Environment {
    return { ...super.environment, _CONDOR_SUBMIT_FACTORY_JOBS_BY_DEFAULT: 'false' };
  }

  private get environmentFile(): string {
    return `${this.context.run.id}.sh`;
  }

  private submitFile(batch: Batch<HtcondorSettings>, mostMemory?: number): string {
    const { run } = this.context;
    const { environmentFile } = this;
    return submitFile(batch, { runId: run.id, stubArguments: stubArguments(run, batch), environmentFile, mostMemory });
  }

  private async list(since?: number): Promise<Sighting[]> {
    const constraint = 'LonghaulRun =!= undefined';
    return parseJobAds(
      await this.query('condor_q', ['-constraint', constraint, '-json', '-attributes', attributes.join()], since),
    );
  }

  private async remove(conditions: readonly string[]): Promise<void> {
    try {
      await this.call('condor_rm', ['-constraint', conditions.map((condition) => `(${condition})`).join(' || ')]);
    } catch (error) {
      const matchedNothing = error instanceof CallError && /^Couldn't find\/remove [^;]*$/.test(error.message);
      if (!matchedNothing) throw error;
    }
  }

  /**
   * HTCondor takes a job that no machine could run, and leaves it idle for ever. Returns the memory of the largest
   * machine that could, if that is known.
   */
  private async checkPool({ settings }: Batch<HtcondorSettings>): Promise<number | undefined> {
    if (settings.backend.elastic) return undefined;
    const needs = couldEverRun(settings) ?? 'true';
    if (this.mostMemoryByNeeds.has(needs)) return this.mostMemoryByNeeds.get(needs);
    // Not `-startd`, with which a recent HTCondor lists daemons in place of their slots.
    const answers = (await this.call('condor_status', ['-af', needs, 'TotalSlotMemory']).catch(() => '')).trim();
    // A pool that does not answer, or has no machines just now, proves nothing.
    if (answers === '') return undefined;
    const slots = answers.split('\n').map((line) => line.trim().split(/\s+/));
    const memories = slots.flatMap(([fits, memory]) => (fits === 'false' ? [] : Number(memory) || Infinity));
    if (memories.length === 0) {
      throw new Refusal(
        `No machine in the HTCondor pool has ${needs}`,
        'Ask for less ("condor_status -compact" lists them), or set backend.elastic if machines join on demand.',
      );
    }
    const mostMemory = Math.max(...new Set(memories));
    this.mostMemoryByNeeds.set(needs, mostMemory);
    return mostMemory;
  }
}

function isIn({ name }: Batch): string {
  return `LonghaulBatch =?= "${name}"`;
}
