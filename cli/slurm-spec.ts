import { existsSync, statSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { execa } from 'execa';
import { UserError } from '../domain/errors.js';
import { parseJobRecords, type JobRecord } from '../domain/slurm/job-record.js';
import { formatJobSpec, jobSpecOf } from '../domain/slurm/job-spec.js';
import { createOnce, readText } from '../store/files.js';
import { answer, say, type JsonOption } from './output.js';

const timeoutMs = 60_000;
const nameCommand = 'Give the command after --, as in: longhaul slurm spec 1234 -- python train.py';

export async function slurmSpec(id: string, command: string[], options: JsonOption & { out?: string }): Promise<void> {
  if (!/^\d+([_+]\d+)?$/.test(id))
    throw new UserError('A Slurm job id looks like 1234 or 1234_5. "squeue --me" lists yours.');
  const records = parseJobRecords(await scontrol('show', 'job', id));
  const job = records.find(({ JobId }) => JobId === id) ?? records[0];
  if (job === undefined) throw new UserError(`scontrol shows no job ${id}. "squeue --me" lists yours.`);

  const isBatchScript = command.length === 0;
  const spec = jobSpecOf(job, {
    command: isBatchScript ? await ownCommand(job, id) : command,
    isBatchScript,
    folder: options.out === undefined ? process.cwd() : dirname(resolve(options.out)),
  });
  const text = formatJobSpec(spec);
  if (options.out === undefined) return answer(options, spec, () => text.trimEnd());
  if (!(await createOnce(resolve(options.out), text))) throw new UserError(`${options.out} exists. Name another file.`);
  answer(
    options,
    spec,
    () => `Wrote ${options.out}. To see what it would submit: longhaul run ${options.out} --dry-run`,
  );
}

export async function ownCommand({ Command, WorkDir = '.' }: JobRecord, id: string): Promise<string[]> {
  if (Command === undefined) {
    // As after `sbatch --wrap`: only the controller has the script.
    const script = await scontrol('write', 'batch_script', id, '-').catch(() => '');
    if (!script.startsWith('#!')) throw new UserError(`Slurm has no command or script for job ${id}. ${nameCommand}`);
    return [...interpreterOf(script), '-c', script];
  }
  // scontrol joins the script's path and its arguments with spaces, and quotes neither.
  const words = Command.split(' ');
  // Not `resolve`, to which an argument such as ../../data would lead out of the script's own path.
  const folder = isAbsolute(Command) ? '' : `${WorkDir}/`;
  const pathOf = (count: number): string => folder + words.slice(0, count).join(' ');
  const count = words.findLastIndex((_, index) => isFile(pathOf(index + 1))) + 1 || 1;
  if (count < words.length) say(`Warning: Slurm does not keep the quoting of arguments, so check them. ${nameCommand}`);
  const script = isFile(pathOf(count)) ? readText(pathOf(count)) : undefined;
  // sbatch runs a script that is not executable, too.
  return [...interpreterOf(script ?? ''), words.slice(0, count).join(' '), ...words.slice(count)];
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function interpreterOf(script: string): string[] {
  return /^#!(.+)/.exec(script)?.[1]?.trim().split(/\s+/) ?? [];
}

async function scontrol(...args: string[]): Promise<string> {
  const { failed, code, timedOut, stdout, stderr } = await execa('scontrol', args, {
    timeout: timeoutMs,
    reject: false,
  });
  if (!failed) return stdout;
  if (code === 'ENOENT')
    throw new UserError('scontrol was not found on PATH. Run this on a login node of the cluster.');
  if (timedOut) throw new UserError(`scontrol gave no answer in ${timeoutMs / 1000} s. Try again.`);
  const remedy = /invalid job id/i.test(stderr)
    ? 'Slurm forgets a job minutes after its end: name one that "squeue" lists.'
    : 'Try again.';
  throw new UserError(`${stderr.trim()}. ${remedy}`);
}
