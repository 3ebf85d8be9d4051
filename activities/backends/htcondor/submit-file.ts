import type { Environment } from '../../../domain/jobs/environment.js';
import { quote } from '../../../domain/jobs/shell.js';
import type { HtcondorSettings } from '../../../domain/spec/backend.js';
import type { Resources } from '../../../domain/spec/job-settings.js';
import { QueueFull, Refusal, type Batch } from '../backend.js';
import type { CallError } from '../scheduler/scheduler.js';
import { stub } from '../scheduler/stub.js';

export interface SubmitContext {
  runId: string;
  stubArguments: readonly string[];
  /** The name of the `environmentScript`, in the folder that it is submitted from. */
  environmentFile: string;
  /** That of the largest machine that could run the job, in mebibytes. */
  mostMemory?: number;
}

const keptSeconds = 7 * 86_400;

export function submitFile({ name, attempts, settings }: Batch<HtcondorSettings>, context: SubmitContext): string {
  const { backend, resources, grace } = settings;
  const script = `. ./${context.environmentFile}; ${stub}`;
  const words = ['-c', script, 'longhaul', ...context.stubArguments, '$(ProcId)', '$(ClusterId).$(ProcId)'];
  const { transfer_input_files: moreInputs, ...options } = backend.options;
  const commands = {
    executable: '/bin/sh',
    transfer_executable: 'false',
    arguments: `"${words.map((word) => `'${word.replace(/['"]/g, '$&$&')}'`).join(' ')}"`,
    should_transfer_files: 'YES',
    transfer_input_files: [context.environmentFile, moreInputs ?? []].flat().join(','),
    transfer_output_files: '""',
    batch_name: name,
    request_cpus: resources.cpus,
    request_memory: resources.memory ?? Math.min(defaultMemory(resources), context.mostMemory ?? Infinity),
    request_gpus: resources.gpus ? Math.ceil(resources.gpus) : undefined,
    requirements: backend.requirements,
    job_max_vacate_time: Math.ceil(grace) + 5,
    // A failed job stays until its ending has been read, which spares us a search of the history.
    leave_in_queue: `JobStatus == 4 && ExitCode =!= 0 && time() - EnteredCurrentStatus < ${keptSeconds}`,
    ...options,
    'My.LonghaulRun': `"${context.runId}"`,
    'My.LonghaulBatch': `"${name}"`,
  };
  const lines = Object.entries(commands).flatMap(([key, value]) => (value === undefined ? [] : `${key} = ${value}`));
  return [...lines, `queue ${attempts.length}`, ''].join('\n');
}

/** HTCondor's own default is 128 MB, and it holds a job that uses more: importing PyTorch does. */
function defaultMemory({ cpus = 1, gpus = 0 }: Resources): number {
  return 1024 * Math.max(4, 2 * cpus, 8 * Math.ceil(gpus));
}

const setByHtcondor = /^(_CONDOR_|CUDA_VISIBLE_DEVICES$|GPU_DEVICE_ORDINAL$|TMPDIR$|TMP$|TEMP$)/i;

/** In place of `getenv`, which shows every secret to anyone who runs condor_q, expands `$$(x)`, and is often banned. */
export function environmentScript(environment: Environment): string {
  return Object.entries(environment)
    .filter(([name]) => /^[A-Za-z_]\w*$/.test(name) && !setByHtcondor.test(name))
    .map(([name, value]) => `command export ${name}=${quote(value)}\n`)
    .join('');
}

/** These change as a machine is used, or belong to the job, so a machine that fails them now may pass later. */
const changeable = /Cpus|Memory|Disk|GPUs|State|Activity|Load|Idle|Time|Request|\bMY\.|\$/i;

/** An expression that is false of a machine only if it could never run the job, however idle it were. */
export function couldEverRun({ backend, resources }: Batch<HtcondorSettings>['settings']): string | undefined {
  const { cpus, memory, gpus } = resources;
  const { requirements } = backend;
  const conditions = [
    cpus && `TotalSlotCpus >= ${cpus}`,
    memory && `TotalSlotMemory >= ${memory}`,
    gpus && `(TotalSlotGPUs ?: TotalGPUs ?: 0) >= ${Math.ceil(gpus)}`,
    requirements && !changeable.test(requirements) && `(${requirements.replace(/\bTARGET\./gi, '')})`,
  ];
  return conditions.filter(Boolean).join(' && ') || undefined;
}

const noRoom = /MAX_JOBS_(PER_OWNER|SUBMITTED|PER_SUBMISSION)/;
const outage = /can't find address|failed to connect|SECMAN|CEDAR|AUTHENTICATE|timed? ?out|connection/i;
/** With no reason after it, this is all that a connection lost half way leaves. */
const cutOff = /failed to (commit|create (cluster|proc)|set|queue)[^;]*$/i;

export function explainSubmit(error: CallError): Error {
  const { message, wasAnswered } = error;
  if (noRoom.test(message)) return new QueueFull(`HTCondor's queue is full: ${message}`);
  if (!wasAnswered || outage.test(message) || cutOff.test(message)) return error;
  return new Refusal(message, 'Correct backend.requirements or backend.options; --dry-run shows the submit file.');
}
