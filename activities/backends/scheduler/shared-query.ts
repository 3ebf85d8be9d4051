import type { Environment } from '../../../domain/jobs/environment.js';

/** The variables that decide which scheduler a command reaches, and as whom. */
const addressing = /^(HOME|SLURM_(CONF|CONF_SERVER|CLUSTERS|JWT)|_?CONDOR_\w+|KUBE\w+|AWS_\w+|CLOUDSDK_\w+)$/i;

/** The latest answer to each query, for all of this worker's runs. */
const latest = new Map<string, { askedAt: number; answer: Promise<string> }>();

/** Takes another run's answer to the same command if that was asked for after `since`, by `performance.now()`. */
export function shareQuery(
  command: readonly string[],
  environment: Environment,
  since: number,
  ask: () => Promise<string>,
): Promise<string> {
  const variables = Object.entries(environment).filter(([name]) => addressing.test(name));
  const key = JSON.stringify([command, variables.sort()]);
  const known = latest.get(key);
  if (known && known.askedAt > since) return known.answer;
  const asked = { askedAt: performance.now(), answer: ask() };
  latest.set(key, asked);
  return asked.answer;
}
