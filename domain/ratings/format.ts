import textTable from 'text-table';
import { plural } from '../text.js';
import type { Rating, RatingTable } from './table.js';

/** The name comes last, where a long or double-width one cannot push the figures out of line. */
export function formatRows(players: Rating[]): string {
  const titles = ['Rank', 'Elo', 'SE', 'Best', 'Games', 'Won', 'Drawn', 'Lost'];
  const rows = players.map(({ elo, se, chanceOfBest, games, wins, draws, losses, name }, index) =>
    [index + 1, signed(elo), se.toFixed(0), formatChance(chanceOfBest), games, wins, draws, losses, name].map(String),
  );
  return textTable([[...titles, 'Player'], ...rows], { align: titles.map(() => 'r') });
}

/** What the table says of repeated games, if it has any. */
export function repeatsNote({ games, repeats }: RatingTable): string[] {
  if (repeats === undefined) return [];
  const { distinct, repeated, fewest, most } = repeats;
  const times = `${fewest < most ? `${fewest.toLocaleString('en-US')} to ` : ''}${plural(most, 'time')}`;
  return [
    `${plural(repeated, 'game')} ${repeated === 1 ? 'was' : 'were each'} repeated ${times}, move for move. ` +
      `Ratings, errors and chances are those of ${plural(distinct, 'distinct game')} out of ${games.toLocaleString('en-US')}.`,
  ];
}

export function signed(elo: number): string {
  const rounded = Math.round(elo);
  return rounded > 0 ? `+${rounded}` : String(rounded);
}

/** A chance is found by drawing samples, so it is never said to be certain. */
export function formatChance(chance: number): string {
  return chance < 0.01 ? '<1%' : chance > 0.99 ? '>99%' : `${Math.round(100 * chance)}%`;
}
