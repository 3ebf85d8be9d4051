import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { UserError } from '../../domain/errors.js';
import { errorCode } from '../../store/files.js';
import type { Home } from '../../store/home.js';
import { loopback } from '../../workers/service/ports.js';
import { createApp, type Steer } from './app.js';

export interface Dashboard {
  /** Whoever has this can see and steer every run, as it holds the token. */
  url: string;
  port: number;
}

/** Tried first, so that a tunnel that was set up once goes on working. */
const usualPort = 8733;

/** Serves on loopback until the process ends. The token exists only in memory. */
export async function serveDashboard(home: Home, steer: Steer, askedPort?: number): Promise<Dashboard> {
  const token = randomBytes(24).toString('hex');
  const listener = getRequestListener(createApp(home, token, steer).fetch);
  const server = createServer((request, response) => void listener(request, response));
  await listen(server, askedPort ?? usualPort).catch((error: unknown) => {
    if (askedPort === undefined) return listen(server, 0);
    const cause = { EADDRINUSE: 'is in use', EACCES: 'is only for root' }[errorCode(error) ?? ''];
    if (cause === undefined) throw error;
    throw new UserError(`Port ${askedPort} ${cause}. Choose another, or leave out --port to get a free one.`);
  });
  const { port } = server.address() as AddressInfo;
  return { url: `http://${loopback}:${port}/?token=${token}`, port };
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, loopback), 'listening');
}
