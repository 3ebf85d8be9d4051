import { collect, command, globals, program } from './command.js';

export function addLeagueCommands(): void {
  program.commandsGroup('Leagues:');
  command(
    'ratings <files...>',
    'rate the games in PGN, SGF, JSON Lines or CSV files',
    'ratings games.pgn',
    'ratings sgf/ --anchor model-0',
  )
    .option('--no-advantage', 'do not fit an advantage for moving first')
    .option('--anchor <name>', 'give ratings and errors relative to this player')
    .option('--prior <elo>', 'the width of the prior on each rating (default: 1000)')
    .action(async (files, options) => (await import('../ratings.js')).ratings(files, { ...options, ...globals() }));
  command('pair <name> <model> <other>', 'have two models of a zoo play next', 'pair my-zoo model-7 model-12 --times 5')
    .option('--times <count>', 'how many pairs, each of two matches with the sides swapped', '1')
    .action(async (name, model, other, options) =>
      (await import('../pair.js')).pair(name, model, other, { ...options, ...globals() }),
    );
  command(
    'schedule <spec>',
    'do what is new in an eval or a bounded zoo, now and at regular times',
    'schedule eval.yaml --every 1h',
    'schedule zoo.yaml --cron "0 6 * * *" --name nightly',
  )
    .option('--every <duration>', 'the time between ticks')
    .option('--cron <line>', 'the times of the ticks, in UTC unless the line starts with CRON_TZ=ZONE')
    .option('--name <name>', 'the name of the run and its Schedule (default: FOLDER-STEM)')
    .option('--set <key=value>', 'change a key of the spec; may be repeated', collect)
    .action(async (spec, options) => (await import('../schedule.js')).schedule(spec, { ...options, ...globals() }));
  command('unschedule <name>', "delete a run's Schedule, and keep its results", 'unschedule nightly').action(
    async (name) => (await import('../schedule.js')).unschedule(name, globals()),
  );
}
