import { userInfo } from 'node:os';
import { messageOf } from '../../../domain/errors.js';
import { formatSeconds } from '../../../domain/format.js';
import type { Environment } from '../../../domain/jobs/environment.js';
import { QueueFull, Refusal } from '../backend.js';
import { CallError } from '../scheduler/scheduler.js';
import { canNeverHold, parsePartitions, requestOf, sinfoArguments, type Partition, type Request } from './limits.js';
import { askForLess, explainSbatch, noCluster } from './refusals.js';

type Call = (program: string, args: readonly string[]) => Promise<string>;

/** Throws a Refusal if Slurm could never start a job with these arguments, and any other error if that is not known. */
export async function checkCanStart(args: readonly string[], environment: Environment, call: Call): Promise<void> {
  const request = requestOf(args, environment);
  const answer = await call('sbatch', [...args, '--test-only']).catch((error: unknown) => {
    if (error instanceof CallError && /node configuration is not available/.test(error.complaint)) return error;
    return passUnlessRefused(error);
  });
  // Only sbatch may refuse a job: a site may keep the other commands to itself.
  const ask: Call = (program, words) =>
    call(program, words).catch(({ message }: Error) => Promise.reject(new Error(message)));

  const all = parsePartitions(await ask('scontrol', ['--all', '--oneliner', 'show', 'partition']));
  // A site's plugin may have chosen another partition.
  const chosen = typeof answer === 'string' ? (answer.match(/(?<= to start at .* in partition )\S+/g) ?? []) : [];
  const names = [...request.partitions, ...chosen];
  const partitions = all.filter(({ name, isDefault }) => (names.length > 0 ? names.includes(name) : isDefault));
  if (partitions.length > 0) await checkLimits(request, partitions, ask);
  if (typeof answer === 'string') return;
  // --test-only says the same of nodes that are only down, drained or reserved.
  if (partitions.length > 0 && canNeverHold(request, await ask('sinfo', sinfoArguments(partitions))))
    throw explainSbatch(answer);
  throw new Error('no node that is in service could run it now');
}

/** A full queue will have room again. */
function passUnlessRefused(error: unknown): string {
  // A site's script in front of sbatch may not know the option.
  const wasAsked =
    error instanceof CallError && !noCluster.test(error.complaint) && !/option.*--test-only/.test(error.message);
  const explained = wasAsked ? explainSbatch(error) : error;
  if (explained instanceof QueueFull) return '';
  throw explained;
}

/** Unless a site sets EnforcePartLimits, sbatch takes a job that is over them, and it is pending for ever. */
async function checkLimits(request: Request, partitions: readonly Partition[], ask: Call): Promise<void> {
  const { seconds, memory, qos } = request;
  const tooLong = partitions.filter(({ maxSeconds }) => seconds > maxSeconds);
  const tooLarge = partitions.filter(({ maxMemory }) => memory > maxMemory);
  if (new Set([...tooLong, ...tooLarge]).size < partitions.length) return;
  if (tooLarge.length < partitions.length && (await mayOutlastPartition(qos, ask))) return;
  const limits = [
    ...tooLong.map(
      ({ name, maxSeconds }) => `${name} allows ${formatSeconds(maxSeconds)}, not ${formatSeconds(seconds)}`,
    ),
    ...tooLarge.map(({ name, maxMemory }) => `${name} allows ${maxMemory} MB a node, not ${memory} MB`),
  ];
  const remedy = 'Lower resources.time, with "resumable" if the job needs longer, or choose another backend.partition.';
  throw new Refusal(`the partition ${limits.join(', and ')}`, tooLarge.length > 0 ? askForLess : remedy);
}

/** A QOS with the flag PartitionTimeLimit lifts that limit. A job that names none has one of the user's defaults. */
async function mayOutlastPartition(qos: string | undefined, ask: Call): Promise<boolean> {
  const show = async (...what: string[]): Promise<string[]> =>
    (await ask('sacctmgr', ['--noheader', '--parsable2', 'show', ...what])).split('\n');
  try {
    const flagged = (await show('qos', 'format=Name,Flags')).filter((row) => row.includes('PartitionTimeLimit'));
    if (flagged.length === 0) return false;
    const own = qos ? [qos] : await show('associations', `user=${userInfo().username}`, 'format=DefaultQOS');
    return own.some((name) => flagged.some((row) => row.startsWith(`${name.toLowerCase() || 'normal'}|`)));
  } catch (error) {
    if (/accounting_storage plugin/.test(messageOf(error))) return false;
    throw error;
  }
}
