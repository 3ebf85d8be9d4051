import { createServer, type Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { ownerOfSocket } from '../../../domain/socket-table.js';
import { readText } from '../../../store/files.js';
import { node, startChild, type Child } from '../child.js';
import { listen, loopback } from '../ports.js';
import { inNetworkOf } from './namespace.js';

const relayEntry = fileURLToPath(new URL('./relay-main.js', import.meta.url));
/** The kernel lists sockets a page at a time, so on a busy host one reading may miss one. */
const tables = ['tcp', 'tcp6', 'tcp', 'tcp6', 'tcp', 'tcp6'];

/** The only way to a server in a network of its own: it listens on the host's loopback, and admits this user alone. */
export class Gate {
  private relay?: Child;

  /** Takes a port, as `choosePort` would choose it, and keeps it for as long as this process lives. */
  open(preferred: number | undefined, asked?: number): Promise<number> {
    const listener = createServer({ pauseOnConnect: true }, (socket) => this.answer(socket));
    return listen(listener, preferred, asked);
  }

  /** Starts the process that carries admitted connections on, from inside the server's network. */
  leadTo(server: Child, uiPort: number, log: string): Child {
    const argv = inNetworkOf(server.id.pid, [...node, relayEntry, String(uiPort)]);
    return (this.relay = startChild('relay', argv, log, { ipc: true }));
  }

  private answer(socket: Socket): void {
    const port = socket.localPort ?? 0;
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
