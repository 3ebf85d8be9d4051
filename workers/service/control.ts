import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../domain/errors.js';
import type { Home } from '../../store/home.js';
import { servingHosts } from '../../store/hosts.js';
import { isAlive, isOnThisHost } from '../../store/processes.js';
import { installedBuild } from '../bundle.js';
import { embeddedTarget, placeOf, settingsFromAnywhere, type Target } from '../connection.js';
import { endProcess, node, startChild, type Child } from './child.js';
import { readPort } from './ports.js';
import { checkHomeIsPrivate } from './private/access.js';
import {
  isHeld,
  isServing,
  passLease,
  readLease,
  readState,
  servicePath,
  writeState,
  type ServiceState,
} from './state.js';
import type { ServiceOptions } from './supervisor.js';
import { checkTarget, externalTarget, hostsServing } from './target.js';
import { findTemporal } from './temporal-program.js';

export interface Service {
  state: ServiceState;
  target: Target;
}

export interface ServiceRequest {
  port?: number;
  say: (message: string) => void;
}

const supervisorEntry = fileURLToPath(new URL('./supervisor-main.js', import.meta.url));
const patienceMs = 120_000;

/** The service, started first if it is not up. */
export async function ensureService(home: Home, options: ServiceRequest): Promise<Service> {
  const external = externalTarget(home);
  let complaint: string | undefined;
  let isStarting = false;
  for (let giveUpAt = Date.now() + patienceMs; Date.now() < giveUpAt; await sleep(25)) {
    const [lease, state] = [readLease(home), readState(home)];
    checkHost(home);
    if (state && isServing(state)) {
      if (isStarting && state.setAside !== undefined) options.say(state.setAside);
      return { state: checkTarget(state, external), target: external ?? embeddedTarget(state.address) };
    }
    if (complaint !== undefined) throw new UserError(complaint);
    if (state?.error !== undefined && isAlive(state.supervisor)) throw new UserError(state.error);
    if (isHeld(lease) || isStarting) continue;

    const supervisor = startSupervisor(home, await serviceOptions(home, external, options));
    // Installing Temporal may have taken minutes.
    giveUpAt = Date.now() + patienceMs;
    isStarting = true;
    void supervisor.exited.then(() => {
      // One that lost the race for the lease has left quietly.
      if (!isHeld(readLease(home))) complaint = supervisor.lastWords();
      isStarting = false;
    });
  }
  throw new UserError(
    `The service has not come up in ${patienceMs / 1000} s. See the logs in ${home.path('service')}.`,
  );
}

export function startSupervisor(home: Home, options: ServiceOptions): Child {
  // A job's end takes with it every process that has its mark, and a job may be what starts the service.
  const env = { ...process.env, ...settingsFromAnywhere(), LONGHAUL_JOB: undefined, LONGHAUL_OUT: undefined };
  const argv = [...node, supervisorEntry, home.dir, JSON.stringify(options)];
  return startChild('service', argv, servicePath(home, 'service.log'), { env, extendEnv: false });
}

/** Ends the service, and says whether there was one. Jobs go on. */
export async function stopService(home: Home): Promise<boolean> {
  checkHost(home);
  const { holder } = readLease(home);
  const wasUp = [holder, readState(home)?.server, readState(home)?.worker].some((id) => id && isAlive(id));
  await endProcess(holder, 10_000);
  // A supervisor that was killed has left its children and its lease behind.
  const [lease, state] = [readLease(home), readState(home)];
  await Promise.all([endProcess(state?.worker, 4000), endProcess(state?.server, 1000)]);
  if (lease.holder === undefined) return wasUp;
  // The worker has revived its supervisor meanwhile.
  if (isHeld(lease)) return stopService(home);
  if (state && isOnThisHost(state.supervisor)) writeState(home, { ...state, stopped: true });
  return (await passLease(home, lease, undefined)) ? wasUp : (await stopService(home)) || wasUp;
}

async function serviceOptions(
  home: Home,
  external: Target | undefined,
  { port, say }: ServiceRequest,
): Promise<ServiceOptions> {
  checkHomeIsPrivate(home);
  await home.privateFolder('service');
  const host = servingHosts(home).find(({ serves }) => external === undefined || serves !== placeOf(external));
  if (host)
    throw new UserError(`The worker on ${host.worker.host} serves ${host.serves}. Use the same Temporal settings.`);
  if (external) return {};
  // Temporal's CLI needs no --address for its usual port, but only one of a user's homes can have that.
  const defaults = process.env.LONGHAUL_HOME ? undefined : { port: 7233, uiPort: 8233 };
  return {
    temporal: await findTemporal(say),
    port: port ?? (process.env.LONGHAUL_PORT ? readPort(process.env.LONGHAUL_PORT, 'LONGHAUL_PORT') : undefined),
    defaults,
  };
}

/** Homes are often shared between login nodes, and two servers on one database would ruin it. */
function checkHost(home: Home): void {
  const { holder } = readLease(home);
  if (holder === undefined || isOnThisHost(holder)) return;
  throw new UserError(
    `The service of ${home.dir} runs on ${holder.host}. Log in there, or move it here with "longhaul up --take-over".`,
  );
}

/** Where to reach a worker of this home. With an outside cluster, one on any host will do. */
export async function ensureWorker(home: Home, options: ServiceRequest): Promise<Target> {
  const external = externalTarget(home);
  if (external && hostsServing(home, external).length > 0) return external;
  const { state, target } = await ensureService(home, options);
  if (state.build !== installedBuild())
    options.say('The service runs another version of Longhaul than this. "longhaul up" upgrades it.');
  return target;
}
