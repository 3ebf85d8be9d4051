import { Option } from '@commander-js/extra-typings';
import { schemas } from '../../domain/spec/index.js';
import { collect, command, globals, goalOption, portOption, program } from './command.js';

export function addFollowCommands(): void {
  program.commandsGroup('Start and follow:');
  command(
    'init <kind> [folder]',
    `write a starter spec: ${Object.keys(schemas)
      .join(', ')
      .replace(/, (?=[^,]+$)/, ' or ')}`,
    'init sweep',
    'init zoo league/',
  ).action(async (kind, folder = '.') => (await import('../init.js')).init(kind, folder, globals()));
  command(
    'run <spec>',
    'start a run, or attach to it, and follow it to its end',
    'run sweep.yaml',
    'run sweep.yaml --name wide --set run_cap=100 --set parameters.lr.max=0.1',
    'run sweep.yaml --detach',
  )
    .option('--name <name>', "the run's name (default: FOLDER-STEM)")
    .option('--set <key=value>', 'change a key of the spec; may be repeated', collect)
    .option('--detach', 'return as soon as the run has started')
    .option('--dry-run', 'show the first jobs and any warnings, and start nothing')
    .option('--expect <sha256>', 'start only if the lock file has this digest')
    .option('--rehash', 'hash pinned files at every check, even those that look unchanged')
    .action(async (spec, options) => (await import('../run.js')).run(spec, { ...options, ...globals() }));
  command('status [name]', 'show one run, or list them all', 'status', 'status my-sweep --json').action(async (name) =>
    (await import('../status.js')).status(name, globals()),
  );
  command(
    'wait <name> [trial]',
    'follow a run to its end, or wait for one trial',
    'wait my-sweep && echo done',
    'wait my-sweep 7 --json',
  ).action(async (name, trial) =>
    trial === undefined
      ? (await import('../wait.js')).wait(name, globals())
      : (await import('../wait-trial.js')).waitForTrial(name, trial, globals()),
  );
  command('logs <name> [job]', "print the jobs' output", 'logs my-sweep 7 -f', 'logs my-sweep trial-0007/train')
    .option('-f, --follow', 'go on printing until the end')
    .option('--raw', 'keep colours and other escape sequences')
    .action(async (name, job, options) => (await import('../logs.js')).logs(name, job, { ...options, ...globals() }));
  command(
    'best <name>',
    'print the winner of a sweep, a zoo or an eval',
    'best my-sweep --top 5',
    'best my-sweep --args',
    'best my-eval --by accuracy --path',
  )
    .option('--top <count>', 'how many (default: the winner, or the whole Pareto front)')
    .addOption(new Option('--path', 'print only its folder or model').conflicts('args'))
    .option('--args', 'print only its arguments, quoted for a shell')
    .option('--by <metric>', "the metric that ranks an eval's models")
    .addOption(goalOption())
    .action(async (name, options) => (await import('../best.js')).best(name, { ...options, ...globals() }));
  command(
    'export <name>',
    "print a run's results",
    'export my-sweep --format csv > trials.csv',
    'export my-sweep --by-point --format latex',
  )
    .addOption(
      new Option('--format <format>').choices(['json', 'csv', 'markdown', 'latex'] as const).default('json' as const),
    )
    .addOption(new Option('--history', 'print every report of every metric').conflicts('importance'))
    .addOption(
      new Option(
        '--by-point',
        "a row for each setting of a sweep, with each metric's mean and deviation over its seeds",
      ).conflicts(['history', 'importance']),
    )
    .option('--importance', "print each parameter's share of the effect on a sweep's metric")
    .action(async (name, options) => (await import('../export.js')).exportRun(name, { ...options, ...globals() }));
  command('ui', 'serve the live dashboard', 'ui', 'ui --port 9000')
    .option('--port <port>', 'the port, on 127.0.0.1 (default: 8733, or a free one)', portOption)
    .action(async (options) => (await import('../ui.js')).ui({ ...options, ...globals() }));
  command('report <name>', 'write a run as one self-contained HTML file', 'report my-sweep --out sweep.html')
    .option('--out <file>', 'where to write it (default: NAME.html)')
    .action(async (name, options) => (await import('../report.js')).report(name, { ...options, ...globals() }));
}
