export type Environment = Record<string, string>;

const ours =
  /^(TEMPORAL_|LONGHAUL_(OUT|PARAMS|METRICS|ATTEMPT|DEADLINE|WANDB_RUN|TRIAL|CODE|BASH_ENV|JOB|SLURM_JOB|WARNING|FINISHED)$|NODE_CHANNEL_|(OLD)?PWD$|_$)/;

/** Each scheduler's mark of being inside a job, and what that job would leak into ours. */
const enclosingJobs: [mark: string, leaks: RegExp][] = [
  ['SLURM_JOB_ID', /^(SLURM_(?!CONF(_SERVER)?$|JWT$)|SLURMD_|SRUN_|PMIX?_)/],
  ['_CONDOR_JOB_AD', /^(_CONDOR_|BATCH_SYSTEM$)/],
  ['PBS_JOBID', /^PBS_/],
  ['LSB_JOBID', /^LSB_/],
];

/** What a job inherits from the shell that started its run. */
export function jobEnvironment(shell: Record<string, string | undefined>): Environment {
  const dropped = [ours, ...enclosingJobs.filter(([mark]) => mark in shell).map(([, leaks]) => leaks)];
  const isKept = (entry: [string, string | undefined]): entry is [string, string] =>
    entry[1] !== undefined && !dropped.some((pattern) => pattern.test(entry[0]));
  return Object.fromEntries(Object.entries(shell).filter(isKept));
}
