import { existsSync } from 'node:fs';
import type { Environment } from '../../../domain/jobs/environment.js';
import { quote } from '../../../domain/jobs/shell.js';
import type { SlurmSettings } from '../../../domain/spec/backend.js';
import type { AttemptFiles } from '../../../store/attempt.js';
import { batchPrefix } from '../../../store/batches.js';
import { Refusal, type Backend, type Batch, type Selection, type TaskStatus } from '../backend.js';
import { CallError, Scheduler } from '../scheduler/scheduler.js';
import { statusesOf, stubArguments, writeTaskList, type Sighting } from '../scheduler/stub.js';
import { checkCanStart } from './preflight.js';
import { explainSbatch, sbatchSleeps } from './refusals.js';
import { batchScript, largestArray, sbatchArguments } from './sbatch.js';
import { parseSacct, parseSqueue, squeueArguments } from './squeue.js';

/** Defaults in the user's shell that would hide jobs from us, or change what a submission is. */
const misleading = /^(SQUEUE_|SCANCEL_|SACCT_|SINFO_|SBATCH_(ARRAY_INX|WAIT|CLUSTERS)$|SLURM_ARRAY_)/;

const unseenRemedy = 'Keep the spec and its "output" on a file system that the compute nodes share.';

export class SlurmBackend extends Scheduler implements Backend {
  readonly programs = ['sbatch', 'squeue', 'scancel', 'scontrol'];
  private arrayLimit?: number;
  /** The attempts whose ending Slurm has told, or has been asked for in vain. */
  private readonly accountedFor = new WeakSet<AttemptFiles>();

  async largestBatch({ attempts }: Batch): Promise<number> {
    if (attempts.length === 1) return 1;
    try {
      return (this.arrayLimit ??= largestArray(await this.call('scontrol', ['show', 'config'])));
    } catch (error) {
      // A site may keep its configuration to itself. Single jobs need no limit, and only sbatch may refuse them.
      if (error instanceof CallError && explainSbatch(error) instanceof Refusal) return 1;
      throw error;
    }
  }

  describe(batch: Batch<SlurmSettings>): string {
    const command = ['sbatch', ...sbatchArguments(batch)].map(quote).join(' ');
    return `${command} <<'EOF'\n${batchScript(stubArguments(this.context.run, batch))}EOF`;
  }

  preflight(batch: Batch<SlurmSettings>): Promise<void> {
    const options = { input: '#!/bin/sh\n', cwd: this.context.run.specDir, giveUpOn: sbatchSleeps, withStderr: true };
    return checkCanStart(sbatchArguments(batch), this.environment, (program, args) =>
      this.call(program, args, options),
    );
  }

  async submit(batch: Batch<SlurmSettings>): Promise<string> {
    const { run } = this.context;
    await writeTaskList(run, batch);
    const input = batchScript(stubArguments(run, batch));
    // Scripts that were written for sbatch often start with `cd $SLURM_SUBMIT_DIR`.
    const options = { input, cwd: existsSync(run.workDir) ? run.workDir : run.dir, giveUpOn: sbatchSleeps };
    return (await this.call('sbatch', sbatchArguments(batch), options).catch(rethrowExplained)).trim();
  }

  async find({ name }: Batch): Promise<string | undefined> {
    return (await this.list()).find(({ batch }) => batch === name)?.id;
  }

  async status(batches: readonly Batch[], since?: number): Promise<TaskStatus[][]> {
    const statuses = statusesOf(batches, await this.list(since), unseenRemedy);
    const forgotten = new Map<string, TaskStatus>();
    for (const [index, { attempts }] of batches.entries()) {
      for (const [task, attempt] of attempts.entries()) {
        const status = statuses[index]?.[task];
        if (status?.state !== 'ended' || this.accountedFor.has(attempt)) continue;
        this.accountedFor.add(attempt);
        const id = status.reason === undefined && !attempt.verdict() && attempt.claim()?.schedulerId;
        if (id) forgotten.set(id, status);
      }
    }
    for (const [id, status] of await this.recall([...forgotten.keys()])) Object.assign(forgotten.get(id) ?? {}, status);
    return statuses;
  }

  async cancel(selections: readonly Selection[]): Promise<void> {
    const unwanted = new Map(selections.map(({ batch, tasks }) => [batch.name, new Set(tasks)]));
    const isUnwanted = ({ batch, task }: Sighting): boolean => unwanted.get(batch)?.has(task) === true;
    const jobOf = ({ id }: Sighting): string => id.replace(/_.*/, '');
    const live = (await this.list()).filter(({ state }) => state !== 'ended');
    const partlyWanted = new Set(live.filter((sighting) => !isUnwanted(sighting)).map(jobOf));
    // A whole array is one request to the controller.
    const ids = live.filter(isUnwanted).map((task) => (partlyWanted.has(jobOf(task)) ? task.id : jobOf(task)));
    if (ids.length > 0) await this.call('scancel', ['--quiet', ...new Set(ids)]);
  }

  async cancelAll(): Promise<void> {
    const ids = (await this.list()).filter(({ state }) => state !== 'ended').map(({ id }) => id.replace(/_.*/, ''));
    if (ids.length > 0) await this.call('scancel', ['--quiet', ...new Set(ids)]);
  }

  cleanUp(): Promise<void> {
    return Promise.resolve();
  }

  protected override get environment(): Environment {
    return Object.fromEntries(Object.entries(super.environment).filter(([name]) => !misleading.test(name)));
  }

  private async list(since?: number): Promise<Sighting[]> {
    return parseSqueue(
      await this.query('squeue', squeueArguments(process.getuid?.() ?? 0), since),
      batchPrefix(this.context.run),
    );
  }

  /** Accounting, where there is any, remembers the jobs that squeue has dropped. It only ever adds a reason. */
  private async recall(ids: readonly string[]): Promise<Map<string, TaskStatus>> {
    if (ids.length === 0) return new Map();
    const args = ['--noheader', '--parsable2', '--allocations', '--format=JobID,State', `--jobs=${ids.join(',')}`];
    return parseSacct(await this.call('sacct', args).catch(() => ''));
  }
}

function rethrowExplained(error: unknown): never {
  throw error instanceof CallError ? explainSbatch(error) : error;
}
