import { Home } from '../store/home.js';
import { ensureService } from '../workers/service/control.js';
import { answer, say, type JsonOption } from './output.js';
import { columns } from './views/format.js';

export async function up(options: JsonOption & { port?: number }): Promise<void> {
  const home = new Home();
  const { address, namespace, taskQueue, embedded, supervisor, server, worker } = (
    await ensureService(home, { port: options.port, say })
  ).state;
  const service = {
    address,
    namespace,
    taskQueue,
    ui: embedded ? `http://127.0.0.1:${embedded.uiPort}` : null,
    temporal: embedded?.temporal ?? null,
    home: home.dir,
    serverPid: server?.pid ?? null,
    workerPid: worker?.pid,
    supervisorPid: supervisor.pid,
  };
  const rows = Object.entries(service).flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]]));
  answer(options, service, () => ['The service is up.', ...columns(rows, '  ')].join('\n'));
}
