import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { ownerOfSocket } from '../../../domain/socket-table.js';
import { readText } from '../../../store/files.js';
import { startChild, type Child } from '../child.js';
import { loopback } from '../ports.js';
import { inNetworkOf } from './namespace.js';

const relayEntry = fileURLToPath(new URL('./relay-main.js', import.meta.url));
/** The kernel lists sockets a page at a time, so on a busy host one reading may miss one. */
const tables = ['tcp', 'tcp6', 'tcp', 'tcp6', 'tcp', 'tcp6'];

/** The only way to a server in a network of its own: it listens on the host's loopback, and admits this user alone. */
export class Gate {
  private relay?: Child;

  static async open(ports: readonly number[]): Promise<Gate> {
    const gate = new Gate();
    const listeners = ports.map((port) =>
      createServer({ pauseOnConnect: true }, (socket) => gate.answer(socket, port)).listen(port, loopback),
    );
    await Promise.all(listeners.map((listener) => once(listener, 'listening')));
    return gate;
  }

  /** Starts the process that carries admitted connections on, from inside the server's network. */
  leadTo(server: Child, log: string): Child {
    const argv = inNetworkOf(server.id.pid, [process.execPath, relayEntry]);
    return (this.relay = startChild('relay', argv, log, { ipc: true }));
  }

  private answer(socket: Socket, port: number): void {
    socket.on('error', () => socket.destroy());
    if (this.relay && isOwn(socket, port)) this.relay.handOver(socket, port);
    else socket.resetAndDestroy();
  }
}

function isOwn({ remoteAddress = '', remotePort = 0 }: Socket, port: number): boolean {
  const [from, to] = [
    { address: remoteAddress, port: remotePort },
    { address: loopback, port },
  ];
  for (const table of tables) {
    const owner = ownerOfSocket(readText(`/proc/net/${table}`) ?? '', from, to);
    if (owner !== undefined) return owner === process.geteuid?.();
  }
  return false;
}
