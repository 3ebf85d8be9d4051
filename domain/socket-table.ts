export interface Endpoint {
  /** An IPv4 address. */
  address: string;
  port: number;
}

const [established, listening] = ['01', '0A'];
const ipv4InIpv6 = '0000000000000000FFFF0000';

/**
 * The user whose socket at `from` is connected to `to`, by the text of /proc/net/tcp or tcp6 on a little-endian host.
 * A socket that has been closed does not count, since the kernel then lists it as root's.
 */
export function ownerOfSocket(table: string, from: Endpoint, to: Endpoint): number | undefined {
  for (const line of table.split('\n')) {
    const [, local = '', remote = '', state, , , , uid] = line.trim().split(/\s+/);
    if (state === established && isEndpoint(local, from) && isEndpoint(remote, to)) return Number(uid);
  }
  return undefined;
}

export function isListenedOn(table: string, port: number): boolean {
  return new RegExp(`^ *\\d+: \\w+:${hex(port, 4)} \\S+ ${listening} `, 'm').test(table);
}

function isEndpoint(listed: string, { address, port }: Endpoint): boolean {
  const bytes = address.split('.').map((byte) => hex(Number(byte), 2));
  const written = `${bytes.reverse().join('')}:${hex(port, 4)}`;
  return listed === written || listed === ipv4InIpv6 + written;
}

function hex(value: number, digits: number): string {
  return value.toString(16).toUpperCase().padStart(digits, '0');
}
