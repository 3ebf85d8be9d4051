import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { UserError } from '../../domain/errors.js';

export const loopback = '127.0.0.1';

/** The port that was asked for; or else the preferred one if it is free; or else any. */
export async function choosePort(preferred: number | undefined, asked?: number): Promise<number> {
  const free = await tryPort(asked ?? preferred ?? 0);
  if (free !== undefined) return free;
  if (asked !== undefined)
    throw new UserError(`Port ${asked} is in use. Choose another, or leave it to Longhaul to find a free one.`);
  return choosePort(undefined, 0);
}

async function tryPort(port: number): Promise<number | undefined> {
  const listener = createServer().listen(port, loopback);
  try {
    await once(listener, 'listening');
  } catch {
    return undefined;
  }
  const { port: free } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return free;
}
