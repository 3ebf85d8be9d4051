import { addCheckCommands } from './check.js';
import { examples, program } from './command.js';
import { addFollowCommands } from './follow.js';
import { addLeagueCommands } from './league.js';
import { addServiceCommands } from './service.js';
import { addSteeringCommands } from './steering.js';

addFollowCommands();
addSteeringCommands();
addLeagueCommands();
addCheckCommands();
addServiceCommands();

program.addHelpText(
  'after',
  examples(
    'run sweep.yaml',
    'run sweep.yaml --dry-run',
    'status',
    'logs my-sweep 7 -f',
    'export my-sweep --format csv > trials.csv',
  ),
);
program.addHelpText(
  'after',
  '\nExit status: 0 done, 1 the run failed or was cancelled, 2 bad usage or a bad spec, 130 detached by Ctrl-C.',
);

export { program };
