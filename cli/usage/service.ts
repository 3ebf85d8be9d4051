import { InvalidArgumentError } from '@commander-js/extra-typings';
import { collect, command, globals, portOption, program } from './command.js';

export function addServiceCommands(): void {
  program.commandsGroup('The service:');
  command('up', 'start the background service: a Temporal server and a worker', 'up', 'up --port 7300 --json')
    .option('--port <port>', "the server's port (default: the last one, or a free one)", portOption)
    .option('--take-over', 'move the service here from another login node')
    .option('--restart-workflows', 'give each open run a new workflow, which goes on from its folder')
    .action(async (options) => (await import('../up.js')).up({ ...options, ...globals() }));
  command('down', 'stop the service; jobs go on', 'down').action(async () =>
    (await import('../down.js')).down(globals()),
  );
  command('worker', 'run a worker in the foreground', 'worker', 'worker --slots 4')
    .option('--slots <count>', 'the most local jobs that this host runs at once (default: no limit)', readSlots)
    .action(async (options) => (await import('../worker.js')).worker({ ...options, ...globals() }));
  command('hosts', 'list the hosts that run local jobs', 'hosts').action(async () =>
    (await import('../hosts.js')).hosts(globals()),
  );
  command('write-off <host>', 'give up the local jobs of a host that is gone for good', 'write-off gpu-3').action(
    async (host) => (await import('../write-off.js')).writeOff(host, globals()),
  );
  command(
    'doctor',
    'check the set-up, and say how to mend it',
    'doctor',
    'doctor --backend slurm --set backend.partition=debug',
  )
    .option('--backend [type]', 'also run one tiny job from this folder (default: on each backend that is found)')
    .option('--set <key=value>', "change a key of that job's spec; may be repeated", collect)
    .option('--wait <duration>', 'how long that job may take, its queue included', '5m')
    .action(async (options) => (await import('../doctor.js')).doctor({ ...options, ...globals() }));
}

function readSlots(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It is a whole number, such as 4.');
  return Number(text);
}
