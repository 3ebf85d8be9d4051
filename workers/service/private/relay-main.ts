import { createServer, request } from 'node:http';
import { connect, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { loopback, loopbackHost } from '../ports.js';

const uiPort = Number(process.argv[2]);

// The user's browser passes the gate for any site, and a site can point its own name at the loopback address.
const ui = createServer((asked, answer) => {
  const { method, url: path, headers } = asked;
  if (!loopbackHost.test(headers.host ?? ''))
    return void answer
      .writeHead(403)
      .end("Temporal's web UI answers only as 127.0.0.1 or localhost. Use an SSH tunnel.");
  const inner = request({ host: loopback, port: uiPort, method, path, headers }, (reply) => {
    pipeline(reply, answer.writeHead(reply.statusCode ?? 502, reply.headers), () => undefined);
  });
  inner.on('error', () => answer.destroy());
  answer.on('close', () => inner.destroy());
  asked.pipe(inner);
});

// The gate sends each connection that it admits, with its port. Without a gate, this ends with its last connection.
process.on('message', (port: number, handle) => {
  const outer = (handle as Socket | undefined)?.setNoDelay();
  if (outer === undefined) return;
  if (port === uiPort) ui.emit('connection', outer);
  else pipeline(outer, connect({ host: loopback, port, noDelay: true }), outer, () => undefined);
});
