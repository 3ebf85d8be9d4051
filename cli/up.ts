import { columns } from '../domain/format.js';
import { Home } from '../store/home.js';
import { installedBuild } from '../workers/bundle.js';
import { withClient } from '../workers/client.js';
import { ensureService, stopService, type Service } from '../workers/service/control.js';
import { takeFromOtherHost } from '../workers/service/move.js';
import { openByChoice, exposure, remedyForChoice } from '../workers/service/private/access.js';
import { admitBuild, readState } from '../workers/service/state.js';
import { Controller } from './control/controller.js';
import { answer, say, type JsonOption } from './output.js';

export interface UpOptions extends JsonOption {
  port?: number;
  takeOver?: boolean;
  restartWorkflows?: boolean;
}

export async function up(options: UpOptions): Promise<void> {
  const home = new Home();
  const start = (): Promise<Service> => ensureService(home, { port: options.port, say });
  if (options.takeOver) await takeFromOtherHost(home, say);
  if (options.restartWorkflows) await admitBuild(home, installedBuild());
  // A service that cannot start its worker keeps saying why, although the cause may be mended by now.
  if (readState(home)?.error !== undefined) await stopService(home);

  let service = await start();
  if (service.state.build !== installedBuild()) {
    await checkOpenRuns(home, service);
    say('Upgrading the service. Running jobs go on.');
    await stopService(home);
    service = await start();
  }
  const { target, state } = service;
  if (options.port !== undefined && options.port !== state.embedded?.port)
    say(`Warning: --port is ignored, as the service is up at ${state.address}. Run "longhaul down" first.`);
  await withClient(target, (client) =>
    new Controller(home, client, target).takeUpOpenRuns(say, { afresh: options.restartWorkflows }),
  );
  show(home, service, options);
}

async function checkOpenRuns(home: Home, { target }: Service): Promise<void> {
  const { checkUpgrade } = await import('../workers/upgrade.js');
  await withClient(target, (client) => checkUpgrade(home, client, target.taskQueue));
}

function show(home: Home, { state }: Service, options: JsonOption): void {
  const { address, namespace, taskQueue, embedded, supervisor, server, worker } = state;
  if (embedded?.openBecause === openByChoice) say(`Warning: ${exposure}, because ${openByChoice}. ${remedyForChoice}`);
  const service = {
    address,
    namespace,
    taskQueue,
    ui: embedded ? `http://127.0.0.1:${embedded.uiPort}` : null,
    private: embedded ? embedded.openBecause === undefined : null,
    temporal: embedded?.temporal ?? null,
    home: home.dir,
    serverPid: server?.pid ?? null,
    workerPid: worker?.pid,
    supervisorPid: supervisor.pid,
  };
  const rows = Object.entries(service).flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]]));
  answer(options, service, () => ['The service is up.', ...columns(rows, '  ')].join('\n'));
}
