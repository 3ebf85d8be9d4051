import { join } from 'node:path';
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
  private readonly knownToFit = new Set<string>();

  /** The schedd's limits cannot be read from here, but it says when a submission is over one. */
  largestBatch(): Promise<number> {
    return Promise.resolve(Infinity);
  }

  describe(batch: Batch<HtcondorSettings>): string {
    return `condor_submit -terse - <<'EOF'\n${this.submitFile(batch)}EOF`;
  }

  async submit(batch: Batch<HtcondorSettings>): Promise<string> {
    const { home, run, environment } = this.context;
    await this.checkPool(batch);
    await writeTaskList(run, batch);
    const cwd = await home.privateFolder('environments');
    await createOnce(join(cwd, this.environmentFile), environmentScript(environment), 0o600);
    try {
      return (await this.call('condor_submit', ['-terse', '-'], { input: this.submitFile(batch), cwd })).trim();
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

  private get environmentFile(): string {
    return `${this.context.run.id}.sh`;
  }

  private submitFile(batch: Batch<HtcondorSettings>): string {
    const { run } = this.context;
    const { environmentFile } = this;
    return submitFile(batch, { runId: run.id, stubArguments: stubArguments(run, batch), environmentFile });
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

  /** HTCondor takes a job that no machine could run, and leaves it idle for ever. */
  private async checkPool({ settings }: Batch<HtcondorSettings>): Promise<void> {
    const needs = couldEverRun(settings);
    if (needs === undefined || settings.backend.elastic || this.knownToFit.has(needs)) return;
    // Not `-startd`, with which a recent HTCondor lists daemons in place of their slots.
    const answers = await this.call('condor_status', ['-af', needs]).catch(() => '');
    // A pool that does not answer, or has no machines just now, proves nothing.
    if (answers.trim() === '') return;
    if (answers.split('\n').every((answer) => answer.trim() === 'false')) {
      throw new Refusal(
        `No machine in the HTCondor pool has ${needs}`,
        'Ask for less ("condor_status -compact" lists them), or set backend.elastic if machines join on demand.',
      );
    }
    this.knownToFit.add(needs);
  }
}

function isIn({ name }: Batch): string {
  return `LonghaulBatch =?= "${name}"`;
}
