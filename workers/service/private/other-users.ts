import type { Account, HostFacts } from './host-facts.js';

const stockNames = ['ubuntu', 'debian', 'node', 'ec2-user', 'cloud-user', 'vagrant', 'packer', 'vscode', 'jovyan'];
const loginServers = ['sshd', 'dropbear', 'systemd', 'jupyterhub'];
/** systemd's users for services and greeters, and `nobody`. */
const reservedUids = { from: 60_514, to: 65_535 };

/** What shows that someone else may reach this host's loopback, if anything does. Root can in any case. */
export function signOfOtherUsers(host: HostFacts): string | undefined {
  if (host.container === 'host network') return 'this container shares the network of a host whose users it cannot see';
  if (host.directories.length > 0) return `its accounts come from a directory service (${host.directories.join(', ')})`;
  if (host.hidesProcesses) return "it hides other users' processes";

  const active = [...host.processes.map(({ uid }) => uid), ...host.socketUids].find((uid) => isOtherPerson(host, uid));
  if (active !== undefined) return `${accountOf(host, active)?.name ?? `user ${active}`} has processes on it`;

  // Nobody enters a container's accounts unless something in it lets them log in.
  if (host.container && !host.processes.some(({ name }) => loginServers.includes(name))) return undefined;
  const account = host.accounts.find((account) => isOtherPerson(host, account.uid) && !isUnusedStock(host, account));
  if (account) return `${account.name} has an account on it`;
  const folder = host.homeFolders.find(({ uid }) => isOtherPerson(host, uid) && !accountOf(host, uid));
  return folder && `${folder.path} is another user's`;
}

function isOtherPerson(host: HostFacts, uid: number): boolean {
  const isSystem = !(uid >= host.firstPersonUid) || (uid >= reservedUids.from && uid <= reservedUids.to);
  return uid !== host.uid && !isSystem && !/\/(nologin|false)$/.test(accountOf(host, uid)?.shell ?? '');
}

/** The account that an image comes with. A home folder that cannot be read leaves only its name to go by. */
function isUnusedStock(host: HostFacts, { name, uid, isUsed }: Account): boolean {
  return stockNames.includes(name) ? isUsed() !== true : uid === host.firstPersonUid && isUsed() === false;
}

function accountOf({ accounts }: HostFacts, uid: number): Account | undefined {
  return accounts.find((account) => account.uid === uid);
}
