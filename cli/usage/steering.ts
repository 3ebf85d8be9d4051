import type { Request } from '../../domain/lifecycle.js';
import { command, globals, program } from './command.js';

export function addSteeringCommands(): void {
  program.commandsGroup('Steer:');
  command('pause <name>', 'start nothing new', 'pause my-sweep').action((name) => ask(name, 'pause'));
  command('resume <name>', 'go on after a pause', 'resume my-sweep').action((name) => ask(name, 'resume'));
  command('stop <name>', 'let what is running finish, then end', 'stop my-sweep').action((name) => ask(name, 'stop'));
  command(
    'cancel <name> [trial]',
    'kill the jobs of a run and end it, or those of one trial',
    'cancel my-sweep',
    'cancel my-sweep 7',
  ).action(async (name, trial) => (await import('../cancel.js')).cancel(name, trial, globals()));
  command(
    'retry <name> [trial]',
    'run the failed jobs again, with the same values',
    'retry my-sweep',
    'retry my-sweep 7',
  ).action((name, trial) => ask(name, 'retry', trial));
  command('approve <name> <step>', "let a campaign's step start", 'approve my-campaign test').action((name, step) =>
    ask(name, 'approve', step),
  );
  command('extend <name>', 'add trials to a sweep', 'extend my-sweep --trials 20')
    .requiredOption('--trials <count>', 'how many more')
    .action((name, { trials }) => ask(name, 'extend', trials));
  command(
    'add <name> <values...>',
    'add a trial with the given values; any others are drawn',
    'add my-sweep lr=0.003 optimizer=adam',
  ).action(async (name, values) => (await import('../add.js')).add(name, values, globals()));
  command('concurrency <name> <count>', 'change how many run at once', 'concurrency my-sweep 16').action(
    (name, count) => ask(name, 'setConcurrency', count),
  );
}

async function ask(name: string, type: Request['type'], argument?: string): Promise<void> {
  await (await import('../steer.js')).steer(name, globals(), { request: { type, argument } });
}
