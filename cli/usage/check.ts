import { collect, command, examples, globals, program } from './command.js';

export function addCheckCommands(): void {
  program.commandsGroup('Check:');
  command(
    'metrics <file>',
    'show what would be read from a log, a metrics file or a folder of them',
    'metrics train.log',
    String.raw`metrics train.log --pattern 'BLEU = (?P<bleu>[\d.]+)'`,
  )
    .option('--pattern <regex>', 'as metrics_pattern: each named group is a metric; may be repeated', collect)
    .action(async (file, options) => (await import('../metrics.js')).metrics(file, { ...options, ...globals() }));
  command('pin <spec>', 'write SPEC.lock: the digests of the spec and of the files under its pin key', 'pin train.yaml')
    .option('--rehash', 'hash every file, even those that look unchanged')
    .action(async (spec, options) => (await import('../pin.js')).pin(spec, { ...options, ...globals() }));
  command(
    'verify <name>',
    "check a run's receipt against the files",
    'verify my-training',
    'verify runs/my-training',
  ).action(async (name) => (await import('../verify.js')).verify(name, globals()));
  command(
    'replay <name|file>',
    "check that this version's workflows replay a run's history",
    'replay my-sweep',
    'replay history.json',
  ).action(async (name) => (await import('../replay.js')).replay(name, globals()));
  command('schema', 'print the JSON Schema of specs, for editors', 'schema > longhaul.schema.json').action(async () =>
    (await import('../schema.js')).schema(),
  );
  program
    .command('slurm')
    .description('work with jobs that are already in Slurm')
    .command('spec <jobid> [command...]')
    .description('write a resumable job spec that asks for what a Slurm job has')
    .option('--out <file>', 'write it to this file in place of standard output')
    .addHelpText(
      'after',
      examples('slurm spec 1234 > job.yaml', 'slurm spec 1234 --out job.yaml -- python train.py --resume'),
    )
    .action(async (id, words, options) =>
      (await import('../slurm-spec.js')).slurmSpec(id, words, { ...options, ...globals() }),
    );
}
