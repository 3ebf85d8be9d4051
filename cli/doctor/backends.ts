import { findProgram } from '../../activities/programs.js';
import type { BackendSettings } from '../../domain/spec/backend.js';
import { ask, failure, ok, orFailure, warning, type Finding } from './finding.js';

export type BackendType = BackendSettings['type'];

interface Examination {
  /** The backend counts as found if the first is on PATH. */
  programs: string[];
  toInstall: string;
  /** What its programs say on a host where they are installed and no cluster is set up. */
  unconfigured?: RegExp;
  /** Asks the backend something that changes nothing. */
  examine: (overrides: readonly string[]) => Promise<Finding>;
}

const examinations: Record<BackendType, Examination> = {
  local: {
    programs: [],
    toInstall: '',
    examine: () =>
      orFailure('Jobs start through /bin/sh. Install a POSIX shell there.', async () =>
        ok(`jobs can start on ${await ask('/bin/sh', '-c', 'uname -n')}`),
      ),
  },
  slurm: {
    programs: ['sbatch', 'squeue', 'scancel', 'scontrol'],
    toInstall: 'Use a login node of the cluster, or load Slurm with "module load slurm".',
    unconfigured: /resolve_ctls_from_dns_srv|establish a configuration source|Unable to process configuration file/,
    examine: () =>
      orFailure('See whether "squeue" works here. If not, ask the administrators of the cluster.', async () => {
        await ask('squeue', '--noheader', `--user=${process.getuid?.()}`, '--format=%i');
        return ok(`${await ask('sbatch', '--version')} answers`);
      }),
  },
  htcondor: {
    programs: ['condor_submit', 'condor_q', 'condor_rm', 'condor_status'],
    toInstall: "Use an access point of the pool, or put HTCondor's programs on PATH.",
    unconfigured: /Neither the environment variable CONDOR_CONFIG/,
    examine: () =>
      orFailure('See whether "condor_q" works here, and check CONDOR_CONFIG.', async () => {
        await ask('condor_q', '-totals');
        return ok('the schedd answers');
      }),
  },
  kubernetes: {
    programs: ['kubectl'],
    toInstall: 'Install kubectl, and put it on PATH.',
    examine: examineKubernetes,
  },
};

export const backendTypes = Object.keys(examinations) as BackendType[];

export function isFound(type: BackendType): boolean {
  return examinations[type].programs.slice(0, 1).every(isOnPath);
}

export async function checkBackend(type: BackendType, overrides: readonly string[]): Promise<Finding> {
  const { programs, toInstall, unconfigured, examine } = examinations[type];
  const missing = programs.filter((program) => !isOnPath(program));
  if (missing.length > 0) return failure(`not on PATH: ${missing.join(', ')}`, toInstall);
  const finding = await examine(overrides);
  return unconfigured?.test(finding.detail) ? warning('it is installed, but no cluster is set up', toInstall) : finding;
}

async function examineKubernetes(overrides: readonly string[]): Promise<Finding> {
  const flags = overrides
    .filter((pair) => /^backend\.(context|namespace)=/.test(pair))
    .map((pair) => pair.replace('backend.', '--'));
  // This reads files only. With no cluster in them, any other command would try localhost:8080.
  const view = ['config', 'view', '--minify', '--output=jsonpath={.clusters[0].cluster.server}'];
  const server = await ask('kubectl', ...flags, ...view).catch(() => '');
  if (server === '')
    return warning(
      'kubectl has no cluster to talk to',
      'To use one, set KUBECONFIG or run "kubectl config use-context".',
    );
  return orFailure(
    'Check that the cluster is up and your login is fresh, and ask for the right to create Jobs.',
    async () => {
      await ask('kubectl', ...flags, 'auth', 'can-i', 'create', 'jobs.batch', '--request-timeout=10s').catch(
        (error: Error) => {
          throw /^no\b/.test(error.message) ? new Error(`${server} does not let you create Jobs`) : error;
        },
      );
      return ok(`${server} answers, and lets you create Jobs`);
    },
  );
}

function isOnPath(program: string): boolean {
  return findProgram(program, process.env.PATH) !== undefined;
}
