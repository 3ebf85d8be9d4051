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

/** Why this host gives no network namespace, if it does not. */
export async function obstacleToNamespace(): Promise<string | undefined> {
  const [file = '', ...args] = inNewNetwork(['nsenter', '--version']);
  const { failed, stderr, code } = await execa(file, args, { reject: false });
  if (!failed) return undefined;
  return code === 'ENOENT'
    ? 'unshare is not installed'
    : `this host refuses a network namespace (${stderr.trim().split('\n')[0]})`;
}
