import { QueueFull, Refusal } from '../backend.js';
import type { CallError } from '../scheduler/scheduler.js';

export const sbatchSleeps = /sleeping and retrying/i;

/** How sbatch passes on the controller's answer, to a submission and to --test-only. */
const controllersAnswer = /Batch job submission failed: |^allocation failure: /;
const noRoom = /sleeping and retrying|temporarily un/i;
/** Slurm names the limit that a job is over on a line of its own. Older versions name none. */
const namedLimit = /^sbatch: error: ((QOS|Assoc|Max)\w+)$/;
const outage =
  /timed? ?out|unable to contact|connect(ion)? (failure|refused|reset)|zero bytes|transport endpoint|communication|standby mode|munge|authentication|i\/o error|submissions disabled|inactive or drain|unexpected message|try again/i;
const badOption = /(unrecognized|invalid) option|requires an argument|is ambiguous/i;

export const noCluster = /configuration (source|file)/i;

const remedies: [RegExp, string][] = [
  [/invalid partition|no partition/i, 'Set backend.partition to one that "sinfo" lists.'],
  [/invalid (account|qos)/i, 'Set backend.account and backend.qos to ones that "sacctmgr show associations" lists.'],
  [/invalid feature/i, 'Set backend.constraint to features that "sinfo -o %f" lists.'],
  [badOption, 'Correct backend.options.'],
  [noCluster, 'Start the run on a login node of the cluster, or set SLURM_CONF.'],
];

export const askForLess =
  'Ask for resources that the partition has and allows ("sinfo -o \'%P %l %D %c %m %G\'"), or choose another.';

/** Sites word their own refusals, so whatever is not known to pass is taken as final. */
export function explainSbatch(error: CallError): Error {
  const { message, wasAnswered, complaint } = error;
  const lines = complaint.split(/\s*(?:\n|; )\s*/);
  const words = slurmsOwnWords(lines);
  const limit = lines.map((line) => namedLimit.exec(line)?.[1]).findLast(Boolean);
  const isFull = limit === undefined ? /violates accounting\/QOS policy/.test(words) : limit.includes('Submit');
  if (isFull || noRoom.test(words)) return new QueueFull(`Slurm's queue is full: ${message}`);
  if (!wasAnswered || (outage.test(words) && !badOption.test(words))) return error;
  return new Refusal(message, remedies.find(([pattern]) => pattern.test(words))?.[1] ?? askForLess);
}

/** A site's banner may say anything. It counts only if Slurm says nothing, as when a site's script refuses the job. */
function slurmsOwnWords(lines: readonly string[]): string {
  const bySlurm = [controllersAnswer, /^(sbatch|scontrol): (error|fatal): |^\S*sbatch: .*option/];
  const own = bySlurm.map((pattern) => lines.filter((line) => pattern.test(line))).find(({ length }) => length > 0);
  return (own ?? lines).join('; ');
}
