import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { loopbackHost } from '../../workers/service/ports.js';

/**
 * Lets through only requests that carry the token, name this machine, and come from no other site.
 * The token is in each address and never in a cookie, which a browser would also send to other users' ports.
 */
export function guard(token: string): MiddlewareHandler {
  return async ({ req }, next) => {
    const [host = '', origin] = [req.header('Host'), req.header('Origin')];
    if (!loopbackHost.test(host))
      throw new HTTPException(403, {
        message: 'The dashboard answers only as 127.0.0.1 or localhost. Use an SSH tunnel.',
      });
    if (origin !== undefined && origin !== `http://${host}`)
      throw new HTTPException(403, { message: 'The dashboard takes no requests from other sites.' });
    if (!timingSafeEqual(digestOf(req.query('token') ?? ''), digestOf(token)))
      throw new HTTPException(401, {
        message: 'Open the whole address that "longhaul ui" printed. Its token is new at each start.',
      });
    await next();
  };
}

/** Digests have one length, which a comparison in constant time needs. */
function digestOf(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
