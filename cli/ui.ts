import { hostname } from 'node:os';
import { serveDashboard } from '../dashboard/server/serve.js';
import { Home } from '../store/home.js';
import { runSelf } from './control/self.js';
import { answer, type JsonOption } from './output.js';

/** No browser is opened, since its command line would show the token to every user of the machine. */
export async function ui(options: JsonOption & { port?: number }): Promise<void> {
  const { url, port } = await serveDashboard(new Home(), steer, options.port);
  answer(options, { url, port, pid: process.pid }, () =>
    [
      `The dashboard is at ${url}`,
      `From another machine, first run: ssh -N -L ${port}:127.0.0.1:${port} ${hostname()}`,
      'Anyone with the address can steer your runs. Ctrl-C ends the dashboard; runs go on.',
    ].join('\n'),
  );
}

/** A button runs the very command that a user would type, so the dashboard itself never waits on Temporal. */
async function steer(action: string, run: string, trial?: string): Promise<void> {
  await runSelf(trial === undefined ? [action, run] : [action, run, trial]);
}
