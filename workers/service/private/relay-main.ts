import { connect, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { loopback } from '../ports.js';

// The gate sends each connection that it admits, with its port. Without a gate, this ends with its last connection.
process.on('message', (port: number, handle) => {
  const outer = (handle as Socket | undefined)?.setNoDelay();
  if (outer === undefined) return;
  const inner = connect({ host: loopback, port, noDelay: true });
  pipeline(outer, inner, outer, () => undefined);
});
