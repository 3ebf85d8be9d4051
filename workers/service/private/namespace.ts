import { execa } from 'execa';

// A new namespace's loopback device is down. Hosts without iproute2 have Perl, which can make the one call that it takes.
const perlRaisesLoopback = 'socket S, 2, 2, 0; $up = pack "a16 s x22", "lo", 1; ioctl S, 0x8914, $up or die "$!\\n"';
const raiseLoopback = `(PATH=$PATH:/usr/sbin:/sbin; ip link set lo up 2>/dev/null || perl -e '${perlRaisesLoopback}')`;

/** The command, in a network of its own that no one else can reach. It keeps its pid, and needs no root. */
export function inNewNetwork(argv: readonly string[]): string[] {
  return ['unshare', '--map-root-user', '--net', '/bin/sh', '-c', `${raiseLoopback} && exec "$@"`, 'sh', ...argv];
}

export function inNetworkOf(pid: number, argv: readonly string[]): string[] {
  return ['nsenter', `--target=${pid}`, '--user', '--net', '--preserve-credentials', ...argv];
}

/** Why the server cannot be kept from this host's other users, if it cannot. */
export async function obstacleToPrivacy(): Promise<string | undefined> {
  if (process.env.LONGHAUL_PRIVATE === '0') return 'LONGHAUL_PRIVATE is 0';
  const [file = '', ...args] = inNewNetwork(['nsenter', '--version']);
  const { failed, stderr, code } = await execa(file, args, { reject: false });
  if (!failed) return undefined;
  return code === 'ENOENT' ? 'unshare is not installed' : `this host refuses a network namespace (${stderr.trim()})`;
}

export function exposureOf(obstacle: string): string {
  return `any user of this host can see, steer and cancel your runs through the Temporal server, because ${obstacle}`;
}

export const remedyForExposure =
  'They cannot run commands as you. To keep them out, use a cluster with authentication.';
