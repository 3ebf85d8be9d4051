import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { UserError } from '../domain/errors.js';
import { jobEnvironment, type Environment } from '../domain/jobs/environment.js';
import { checkRunName } from '../domain/jobs/keys.js';
import { nearestWord } from '../domain/text.js';
import { createOnce, listFolder, makeFolder, readRecord, readText, recordOnce, replaceFile } from './files.js';
import { RunFolder } from './run-folder.js';

/** One user's private state: the list of runs, their environments, and the service. */
export class Home {
  readonly dir: string;

  constructor(
    dir = process.env.LONGHAUL_HOME || join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'longhaul'),
  ) {
    this.dir = resolve(dir);
  }

  /** Tells apart homes that have one path on two hosts, and not one home under two paths. It comes with the first run. */
  get id(): string | undefined {
    return readRecord(this.path('id.json'));
  }

  path(...steps: string[]): string {
    return join(this.dir, ...steps);
  }

  /** Makes a folder in the home that only its owner can enter. */
  async privateFolder(name: string): Promise<string> {
    await makeFolder(this.dir, 0o700);
    await makeFolder(this.path(name), 0o700);
    return this.path(name);
  }

  runNames(): string[] {
    return listFolder(this.path('runs')).flatMap((file) => /^([^.].*)\.json$/.exec(file)?.[1] ?? []);
  }

  readableRuns(): RunFolder[] {
    return this.runNames().flatMap((name) => {
      try {
        return this.findRun(name) ?? [];
      } catch {
        return [];
      }
    });
  }

  /** The folder that the list of runs gives for this name, whether or not it is still there. */
  folderOf(name: string): string | undefined {
    return readRecord<{ dir: string }>(this.entry(name))?.dir;
  }

  findRun(name: string): RunFolder | undefined {
    const dir = this.folderOf(name);
    const run = dir === undefined ? undefined : RunFolder.open(dir);
    return run?.name === name ? run : undefined;
  }

  getRun(name: string): RunFolder {
    const run = this.findRun(name);
    if (run) return run;
    const dir = this.folderOf(name);
    if (dir !== undefined)
      throw new UserError(`The folder of ${name}, ${dir}, is gone. Put it back, or start the run anew.`);
    const nearest = nearestWord(name, this.runNames());
    throw new UserError(
      `There is no run named ${name}. ${nearest ? `Did you mean ${nearest}?` : '"longhaul status" lists the runs.'}`,
    );
  }

  /** Lists the run under its name, and keeps the environment for its jobs unless it has one already. */
  async register(run: RunFolder, shell: NodeJS.ProcessEnv): Promise<void> {
    await Promise.all([this.privateFolder('runs'), this.privateFolder('environments')]);
    await recordOnce(this.path('id.json'), randomUUID());
    await createOnce(this.environmentFile(run), JSON.stringify(jobEnvironment(shell)), 0o600);
    if (this.folderOf(run.name) !== run.dir && !this.findRun(run.name)) rmSync(this.entry(run.name), { force: true });
    const listed = await recordOnce(this.entry(run.name), { dir: run.dir });
    if (listed.dir !== run.dir) throw nameTaken(run.name, listed.dir);
    const amendment = run.journal.amendments.at(-1);
    const [record, copy] = [
      readText(amendment ? run.amendmentPath(amendment.key) : run.path('run.json')),
      join(await this.privateFolder('records'), run.name),
    ];
    await makeFolder(copy);
    if (record !== undefined) replaceFile(join(copy, 'run.json'), record, { flush: true });
  }

  /** A copy of the run's record alone, by which its jobs can be found once its folder is gone. */
  recordOf(name: string): RunFolder | undefined {
    return RunFolder.open(this.path('records', checkRunName(name)));
  }

  unregister(run: Pick<RunFolder, 'name' | 'id'>): void {
    for (const path of [this.entry(run.name), this.environmentFile(run)]) rmSync(path, { force: true });
    rmSync(this.path('records', run.name), { recursive: true, force: true });
  }

  environmentOf(run: { id: string }): Environment {
    return readRecord<Environment>(this.environmentFile(run)) ?? jobEnvironment(process.env);
  }

  replaceEnvironment(run: { id: string }, shell: NodeJS.ProcessEnv): void {
    replaceFile(this.environmentFile(run), JSON.stringify(jobEnvironment(shell)), { flush: true, mode: 0o600 });
  }

  private entry(name: string): string {
    return this.path('runs', `${checkRunName(name)}.json`);
  }

  private environmentFile(run: { id: string }): string {
    return this.path('environments', `${run.id}.json`);
  }
}

export function nameTaken(name: string, dir: string): UserError {
  return new UserError(`The name ${name} belongs to the run in ${dir}. Choose another with --name.`);
}
