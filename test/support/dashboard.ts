import { printedUrl } from '../../bench/dashboard/drive.js';

/** A real `longhaul ui` on the lab's home. */
export async function startDashboard(lab, ...args) {
  const server = lab.cli(['ui', '--json', ...args]);
  const url = new URL(await printedUrl(server.stdout));
  return {
    url,
    at: (pathname) => Object.assign(new URL(url), { pathname }).href,
    async close() {
      server.kill();
      await server;
    },
  };
}
