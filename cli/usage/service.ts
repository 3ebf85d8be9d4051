import { InvalidArgumentError } from '@commander-js/extra-typings';
import { command, globals, program } from './command.js';

export function addServiceCommands(): void {
  program.commandsGroup('The service:');
  command('up', 'start the background service: a Temporal server and a worker', 'up', 'up --port 7300 --json')
    .option('--port <port>', "the server's port (default: the last one, or a free one)", readPort)
    .action(async (options) => (await import('../up.js')).up({ ...options, ...globals() }));
  command('down', 'stop the service; jobs go on', 'down').action(async () =>
    (await import('../down.js')).down(globals()),
  );
  command('worker', 'run a worker in the foreground', 'worker').action(async () =>
    (await import('../worker.js')).worker(globals()),
  );
}

function readPort(text: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a number from 1 to 65535.');
  return Number(text);
}
