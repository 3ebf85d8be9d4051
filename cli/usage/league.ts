import { command, globals, program } from './command.js';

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
}
