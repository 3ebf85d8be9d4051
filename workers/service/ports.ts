import { once } from 'node:events';
import { createServer, type AddressInfo, type Server } from 'node:net';
import { UserError } from '../../domain/errors.js';

export const loopback = '127.0.0.1';

/** Listens on the port that was asked for; or else on the preferred one if it is free; or else on any. */
export async function listen(listener: Server, preferred: number | undefined, asked?: number): Promise<number> {
  try {
    await once(listener.listen(asked ?? preferred ?? 0, loopback), 'listening');
    return (listener.address() as AddressInfo).port;
  } catch (error) {
    if (asked !== undefined)
      throw new UserError(`Port ${asked} is in use. Choose another, or leave it to Longhaul to find a free one.`);
    if (preferred === undefined) throw error;
    return listen(listener, undefined);
  }
}

/** The same choice, for another process to listen on. */
export async function choosePort(preferred: number | undefined, asked?: number): Promise<number> {
  const listener = createServer();
  const port = await listen(listener, preferred, asked);
  await once(listener.close(), 'close');
  return port;
}
