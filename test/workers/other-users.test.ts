import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readHostFacts } from '../../workers/service/private/host-facts.js';
import { signOfOtherUsers } from '../../workers/service/private/other-users.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

const account = (name, uid, shell = '/bin/bash') => `${name}:x:${uid}:${uid}::/home/${name}:${shell}\n`;
const system = account('root', 0) + account('postgres', 101) + account('nixbld1', 30_001, '/sbin/nologin');
const passwd = (...others) => ({ 'etc/passwd': [system, account('ada', 1500), ...others].join('') });
const running = (pid, uid, name = 'bash', pids = pid) => ({
  [`proc/${pid}/status`]: `Name:\t${name}\nUid:\t${uid}\t${uid}\t${uid}\t${uid}\nNSpid:\t${pids}\n`,
});
const hostNetwork = 'proc/sys/net/core/netdev_max_backlog';
const laptop = {
  ...passwd(),
  'etc/nsswitch.conf': 'passwd: files [SUCCESS=merge] systemd sss # as Ubuntu has it\n',
  'etc/skel/.bashrc': '',
  'proc/mounts': 'proc /proc proc rw,nosuid 0 0\n',
  'proc/self/uid_map': '         0          0 4294967295\n',
  [hostNetwork]: '1000',
  ...running(1, 0, 'systemd'),
  ...running(2, 101, 'postgres'),
  ...running(3, 61_876, 'fwupd'),
  ...running(4, 1500),
};
const container = { pids: 'pid:[4026532301]', [hostNetwork]: undefined, ...running(1, 0, 'sh') };

/** The facts of a host that has a laptop's files, with these changes. */
function hostWith({ pids = 'pid:[4026531836]', uid = 1500, ...changes }) {
  const root = scratch();
  for (const [path, text] of Object.entries({ ...laptop, ...changes }).filter(([, text]) => text !== undefined)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  mkdirSync(join(root, 'proc/self/ns'));
  symlinkSync(pids, join(root, 'proc/self/ns/pid'));
  // The folders here belong to whoever runs the test.
  return { ...readHostFacts(root, uid), homeFolders: [] };
}

test.each(
  Object.entries({
    'a laptop': {},
    'a laptop that runs a container': running(9, 1001, 'redis', '9\t1'),
    "a machine whose image's account is unused": { ...passwd(account('builder', 1000)), 'home/builder/.bashrc': '' },
    'a machine whose stock account has a closed home': passwd(account('ubuntu', 1000)),
    'a container': { ...container, ...passwd(account('node', 1000), account('pwuser', 1001)), 'home/node/.npm': '' },
    'a container that runs as root': { ...container, uid: 0, ...running(4, 0) },
  }),
)('nobody else can use %s', (_, changes) => {
  expect(signOfOtherUsers(hostWith(changes))).toBeUndefined();
});

const socket = '   0: 0100007F:1F90 00000000:0000 0A 00000000:00000000 00:00000000 00000000 20417        0 1 1\n';

test.each([
  ['SSSD', { 'var/lib/sss/pipes/nss': '' }, 'a directory service (sss)'],
  ['LDAP', { 'etc/nsswitch.conf': 'passwd: files ldap\n' }, 'a directory service (ldap)'],
  ['NIS', passwd('+::::::\n'), 'a directory service (nis)'],
  ['hidepid', { 'proc/mounts': 'proc /proc proc rw,hidepid=invisible 0 0\n' }, "hides other users' processes"],
  ["another's process", running(9, 20_417), 'user 20417 has processes'],
  ["another's socket", { 'proc/net/tcp': socket }, 'user 20417 has processes'],
  ['a second account', { ...passwd(account('bob', 1501)), 'home/bob/.bashrc': '' }, 'bob has an account'],
  ['a first account with a closed home', passwd(account('bob', 1000)), 'bob has an account'],
  [
    'a first account with a password',
    { ...passwd(account('bob', 1000)), 'home/bob/.bashrc': '', 'etc/shadow': 'bob:$y$j9T$salt:1::::::\n' },
    'bob has an account',
  ],
  ['a stock account in use', { ...passwd(account('ubuntu', 1000)), 'home/ubuntu/.bash_history': '' }, 'ubuntu has'],
  ['a container with sshd', { ...container, ...passwd(account('bob', 1501)), ...running(9, 0, 'sshd') }, 'bob has'],
  ['--network=host', { ...container, [hostNetwork]: '1000' }, 'shares the network of a host'],
  ['Apptainer', { '.singularity.d/runscript': '' }, 'shares the network of a host'],
  ['enroot or Charliecloud', { 'proc/self/uid_map': '1500 1500 1\n' }, 'shares the network of a host'],
])('a host with %s is shared', (_, changes, sign) => {
  expect(signOfOtherUsers(hostWith(changes))).toContain(sign);
});

test('a home folder whose owner has no account here is a sign of another user', () => {
  const homeFolders = [
    { path: '/home/ada', uid: 1500 },
    { path: '/home/bob', uid: 20_417 },
  ];
  expect(signOfOtherUsers({ ...hostWith({}), homeFolders })).toBe("/home/bob is another user's");
});
