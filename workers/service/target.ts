import { UserError } from '../../domain/errors.js';
import { isListenedOn } from '../../domain/socket-table.js';
import { readText } from '../../store/files.js';
import type { Home } from '../../store/home.js';
import { servingHosts, type Host } from '../../store/hosts.js';
import { isAlive } from '../../store/processes.js';
import { configuredTarget, placeOf, type Target } from '../connection.js';
import { isHeld, readLease, readState, type ServiceState } from './state.js';

/** The cluster that the user has configured. The embedded server's own address, set for Temporal's CLI, is not one. */
export function externalTarget(home: Home): Target | undefined {
  const [target, state] = [configuredTarget(), readState(home)];
  if (!state?.embedded || target?.address.replace(/^localhost:/, '127.0.0.1:') !== state.address) return target;
  const { port } = state.embedded;
  const isAnswered = ['tcp', 'tcp6'].some((table) => isListenedOn(readText(`/proc/net/${table}`) ?? '', port));
  const isOurs = isHeld(readLease(home)) || (state.server !== undefined && isAlive(state.server));
  return isAnswered && !isOurs ? target : undefined;
}

/** The hosts on which a worker of this home takes the target's work. */
export function hostsServing(home: Home, target: Target | undefined): Host[] {
  return servingHosts(home).filter(({ serves }) => target !== undefined && serves === placeOf(target));
}

export function checkTarget(state: ServiceState, external: Target | undefined): ServiceState {
  if (external ? placeOf(state) === placeOf(external) : state.embedded) return state;
  throw new UserError(
    `The service is working for ${placeOf(state)}, which your settings do not name. Run "longhaul down" first.`,
  );
}
