import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

export interface Account {
  name: string;
  uid: number;
  shell: string;
  /** Whether it has a password or files of its own. No answer if its home folder cannot be read. */
  isUsed: () => boolean | undefined;
}

/** What a user can learn, without root, of who else may reach this host's loopback. */
export interface HostFacts {
  uid: number;
  /** The accounts below this are the system's. */
  firstPersonUid: number;
  accounts: Account[];
  /** The services that add accounts to those of /etc/passwd. */
  directories: string[];
  processes: { uid: number; name: string }[];
  hidesProcesses: boolean;
  /** Who has a socket in this network. Neither hidepid nor a container hides these. */
  socketUids: number[];
  homeFolders: { path: string; uid: number }[];
  container?: 'own network' | 'host network';
}

/** The kernel gives the first namespace of processes this number. */
const hostProcesses = 'pid:[4026531836]';
const localSources = ['files', 'compat', 'systemd', 'altfiles', 'usrfiles', 'cache', 'db', 'mymachines'];

/** `root` is where the host's files are. */
export function readHostFacts(root = '/', uid = process.geteuid?.() ?? 0): HostFacts {
  const read = (path: string): string => ifReadable(() => readFileSync(join(root, path), 'utf8')) ?? '';
  const list = (path: string): string[] | undefined => ifReadable(() => readdirSync(join(root, path)));
  const has = (path: string): boolean => existsSync(join(root, path));
  const rows = (path: string, separator: RegExp): string[][] =>
    read(path)
      .split('\n')
      .map((line) => line.trim().split(separator));

  const [skeleton, shadow] = [list('etc/skel') ?? [], rows('etc/shadow', /:/)];
  const isUsed = (name: string, home: string): boolean | undefined =>
    shadow.some(([owner, password]) => owner === name && password?.startsWith('$')) ||
    list(home)?.some((file) => !skeleton.includes(file));
  const accounts = rows('etc/passwd', /:/).flatMap(([name = '', , id, , , home = '', shell = '']) =>
    id ? { name, uid: Number(id), shell, isUsed: () => isUsed(name, home) } : [],
  );

  // Desktops list sss whether or not SSSD is set up, and only one that runs has this socket.
  const sources =
    /^passwd:([^#\n]*)/m
      .exec(read('etc/nsswitch.conf'))?.[1]
      ?.replace(/\[.*?\]/g, '')
      .match(/\S+/g) ?? [];
  const directories = sources.filter(
    (name) => !localSources.includes(name) && (name !== 'sss' || has('var/lib/sss/pipes/nss')),
  );

  const processes = (list('proc') ?? []).filter(Number).flatMap((pid) => {
    const status = read(`proc/${pid}/status`);
    const [name = '', id] = [/^Name:\s+(.*)/m, /^Uid:\s+(\d+)/m].map((field) => field.exec(status)?.[1]);
    // A container that runs on this host has a second pid, and users of its own.
    return id === undefined || /^NSpid:\s+\d+\s+\d/m.test(status) ? [] : { uid: Number(id), name };
  });

  const isApptainer = has('.singularity.d');
  const isContained =
    isApptainer ||
    ifReadable(() => readlinkSync(join(root, 'proc/self/ns/pid'))) !== hostProcesses ||
    !/^(\s*0\s+0\s+4294967295\s*)?$/.test(read('proc/self/uid_map'));
  // Only the host's own network has this setting.
  const network = isApptainer || has('proc/sys/net/core/netdev_max_backlog') ? 'host network' : 'own network';

  return {
    uid,
    firstPersonUid: Number(/^UID_MIN\s+(\d+)/m.exec(read('etc/login.defs'))?.[1] ?? 1000),
    accounts,
    directories: /^\+/m.test(read('etc/passwd')) ? [...directories, 'nis'] : directories,
    processes,
    hidesProcesses: uid !== 0 && /^\S+ \/proc proc \S*hidepid=(?!0|off)/m.test(read('proc/mounts')),
    socketUids: ['tcp', 'tcp6'].flatMap((table) => rows(`proc/net/${table}`, /\s+/).map((cells) => Number(cells[7]))),
    homeFolders: (list('home') ?? []).flatMap((name) => {
      const stats = ifReadable(() => lstatSync(join(root, 'home', name)));
      return stats ? { path: `/home/${name}`, uid: stats.uid } : [];
    }),
    container: isContained ? network : undefined,
  };
}

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
