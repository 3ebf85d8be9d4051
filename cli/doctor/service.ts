import { plural } from '../../domain/text.js';
import { needsWorkflow } from '../../kinds/notices.js';
import type { Home } from '../../store/home.js';
import { isAlive, isOnThisHost, isStopped } from '../../store/processes.js';
import { withClient } from '../../workers/client.js';
import { embeddedTarget, type Target } from '../../workers/connection.js';
import {
  exposure,
  obstacleToPrivacy,
  openByChoice,
  refusalToOpen,
  remedyForChoice,
  remedyForRefusal,
} from '../../workers/service/private/access.js';
import { isServing, readLease, readState } from '../../workers/service/state.js';
import { checkTarget, externalTarget, hostsServing } from '../../workers/service/target.js';
import { failure, ok, orFailure, warning, type Finding } from './finding.js';

const deadlineMs = 10_000;
const correctSettings = "Correct Temporal's address, namespace, TLS and API key, or unset them.";

/** Starts nothing. A service that is down is no fault while no run needs it. */
export function checkService(home: Home): Promise<Finding> {
  const restart = `Run "longhaul down" and "longhaul up"; jobs go on. The logs are in ${home.path('service')}.`;
  return orFailure(correctSettings, async () => {
    const [{ holder }, state, external] = [readLease(home), readState(home), externalTarget(home)];
    if (holder && !isOnThisHost(holder))
      return warning(`it runs on ${holder.host}`, 'Log in there to start runs, or run "longhaul up --take-over".');
    if (external) await askServer(external);

    const hosts = hostsServing(home, external).map(({ worker }) => worker.host);
    if (external && hosts.length > 0) return ok(`Temporal at ${external.address} is served from ${hosts.join(', ')}`);
    if (state === undefined || !isAlive(state.supervisor)) return whileDown(home);
    if (!isServing(state)) return failure(state.error ?? 'it has started, but is not serving', restart);
    const hung = (['supervisor', 'server', 'worker'] as const).find((part) => state[part] && isStopped(state[part]));
    if (hung || state.isWorkerSilent)
      return failure(`its ${hung ?? 'worker'} does not answer`, `If that lasts, it is replaced. Or else: ${restart}`);
    return orFailure(restart, async () => {
      checkTarget(state, external);
      if (!external) await askServer(embeddedTarget(state.address));
      return ok(`up, with Temporal at ${state.address}`);
    });
  });
}

export function checkPrivacy(home: Home): Promise<Finding> {
  return orFailure(correctSettings, async () => {
    if (externalTarget(home)) return ok("it is up to your Temporal cluster's authentication");
    const state = readState(home);
    const isUp = state !== undefined && isServing(state);
    const openBecause = isUp ? state.embedded?.openBecause : await obstacleToPrivacy();
    if (openBecause === undefined) return ok('only you can reach the Temporal server');
    if (openBecause === openByChoice) return warning(`${exposure}, because ${openByChoice}`, remedyForChoice);
    const refusal = refusalToOpen(openBecause);
    if (refusal !== undefined) return failure(refusal, remedyForRefusal);
    return ok(`nobody else can use this host, so the Temporal server may be on its loopback: ${openBecause}`);
  });
}

async function askServer(target: Target): Promise<void> {
  await withClient(target, (client) =>
    client.withDeadline(Date.now() + deadlineMs, () =>
      client.workflowService.describeNamespace({ namespace: target.namespace }),
    ),
  );
}

function whileDown(home: Home): Finding {
  const waiting = home.readableRuns().flatMap((run) => (needsWorkflow(run) ? run.name : []));
  if (waiting.length === 0) return ok('not running; "longhaul run" starts it');
  return warning(
    `not running, with ${plural(waiting.length, 'run')} unfinished: ${waiting.slice(0, 5).join(', ')}`,
    'Run "longhaul up".',
  );
}
