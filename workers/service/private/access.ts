import { chmodSync, lstatSync, statSync } from 'node:fs';
import { UserError } from '../../../domain/errors.js';
import { listFolder } from '../../../store/files.js';
import type { Home } from '../../../store/home.js';
import { readHostFacts } from './host-facts.js';
import { obstacleToNamespace } from './namespace.js';
import { signOfOtherUsers } from './other-users.js';

export const openByChoice = 'LONGHAUL_PRIVATE is 0';
export const exposure = 'any user of this host can see, steer and cancel your runs through the Temporal server';
export const remedyForChoice = 'They cannot run commands as you. To keep them out, unset it and restart the service.';
export const remedyForRefusal =
  'Ask the administrator to allow unprivileged user namespaces, use a host or a container network of your own, or set ' +
  'TEMPORAL_ADDRESS to a cluster with authentication. To accept the risk, set LONGHAUL_PRIVATE=0.';

/** Why the server will not be behind the gate, if it will not. */
export async function obstacleToPrivacy(): Promise<string | undefined> {
  return process.env.LONGHAUL_PRIVATE === '0' ? openByChoice : obstacleToNamespace();
}

/** Why a server that this obstacle leaves open must not run here, if it must not. */
export function refusalToOpen(obstacle: string | undefined): string | undefined {
  if (obstacle === undefined || obstacle === openByChoice) return undefined;
  const sign = signOfOtherUsers(readHostFacts());
  return sign && `other users could see, steer and cancel your runs, because ${obstacle}, and ${sign}`;
}

export function checkOpenServer(obstacle: string | undefined): void {
  const refusal = refusalToOpen(obstacle);
  if (refusal !== undefined) throw new UserError(`The service does not start here: ${refusal}. ${remedyForRefusal}`);
}

/** Whoever can write to the home can list a run of their own in it. */
export function checkHomeIsPrivate(home: Home): void {
  const { dir } = home;
  const { mode = 0, uid } = statSync(dir, { throwIfNoEntry: false }) ?? {};
  if ((mode & 0o022) === 0) return;
  // A umask of 002 leaves it open to the group. It is ours to close if it is in use as a home, and nobody else has added to it.
  const entries = listFolder(dir);
  const owners = [uid, ...entries.map((entry) => lstatSync(home.path(entry)).uid)];
  const isOurs =
    entries.some((entry) => ['id.json', 'service'].includes(entry)) &&
    owners.every((owner) => owner === process.geteuid?.());
  if (isOurs && (mode & 0o002) === 0) chmodSync(dir, 0o700);
  else
    throw new UserError(
      `Other users can write to ${dir}, and so run commands as you. Run "chmod 700" on it, or set LONGHAUL_HOME to a folder of your own.`,
    );
}
