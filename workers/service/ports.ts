import { once } from 'node:events';
import { createServer, type AddressInfo, type Server } from 'node:net';
import { UserError } from '../../domain/errors.js';
import { errorCode } from '../../store/files.js';

export const loopback = '127.0.0.1';
/** A Host header that names this machine. Any port will do, as an SSH tunnel may change it. */
export const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export function readPort(text: string, source: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new UserError(`${source} is not a port. Give a number from 1 to 65535.`);
}

/** Listens on the port that was asked for; or else on the preferred one if it is free; or else on any. */
export async function listen(listener: Server, preferred: number | undefined, asked?: number): Promise<number> {
  try {
    await once(listener.listen(asked ?? preferred ?? 0, loopback), 'listening');
    return (listener.address() as AddressInfo).port;
  } catch (error) {
    const fault = errorCode(error) === 'EACCES' ? 'is kept for root' : 'is in use';
    if (asked !== undefined)
      throw new UserError(`Port ${asked} ${fault}. Choose another, or leave it to Longhaul to find a free one.`);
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
