import type { Request } from '../../domain/lifecycle.js';
import { collect, command, globals, goalOption, program } from './command.js';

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
    'retry <name> [trials...]',
    'run the failed jobs again, with the same values',
    'retry my-sweep',
    'retry my-sweep 7',
    'retry my-sweep 7 12 --again',
  )
    .option('--again', 'run them from nothing, even if they completed')
    .action(async (name, units, { again }) =>
      (await import('../steer.js')).steer(name, globals(), { request: { type: 'retry', units, again } }),
    );
  command(
    'amend <name> [spec]',
    "change a run and keep what it has done; alone, it reads the run's spec file again",
    'amend my-sweep',
    'amend my-sweep --set parameters.lr.max=0.1 --set run_cap=60',
    'amend my-sweep --code --dry-run',
  )
    .option('--set <key=value>', 'change a key of the spec; may be repeated', collect)
    .option('--code', 'take the code as it is now')
    .option('--env', "take this shell's variables")
    .option('--dry-run', 'show the difference and what would follow, and change nothing')
    .action(async (name, spec, options) =>
      (await import('../amend.js')).amend(name, spec, { ...options, ...globals() }),
    );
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
  command('clean <name>', 'remove the outputs of all but the best trials', 'clean my-sweep --keep-best 3 --dry-run')
    .requiredOption('--keep-best <count>', 'how many points or models keep theirs')
    .option('--dry-run', 'say what would go, and remove nothing')
    .option('--by <metric>', "the metric that ranks an eval's models")
    .addOption(goalOption())
    .action(async (name, options) => (await import('../clean.js')).clean(name, { ...options, ...globals() }));
  command('rm <name>', 'remove a run that has ended, and free its name', 'rm my-sweep', 'rm my-sweep --yes')
    .option('-y, --yes', 'do not ask')
    .action(async (name, options) => (await import('../rm.js')).rm(name, { ...options, ...globals() }));
}

async function ask(name: string, type: Request['type'], argument?: string): Promise<void> {
  await (await import('../steer.js')).steer(name, globals(), { request: { type, argument } });
}
