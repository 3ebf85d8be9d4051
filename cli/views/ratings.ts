import { relative } from 'node:path';
import { formatRows, repeatsNote, signed } from '../../domain/ratings/format.js';
import type { RatingTable } from '../../domain/ratings/table.js';
import { plural } from '../../domain/text.js';
import type { Imported } from '../../store/games/import.js';

const maxWarningsOfAKind = 10;

export function describeRatings(table: RatingTable): string {
  const { games, players, groups, advantage, anchor } = table;
  const tables = Array.from({ length: groups }, (_, index) => {
    const rows = formatRows(players.filter(({ group }) => group === index + 1));
    return groups > 1 ? `Group ${index + 1}\n${rows}` : rows;
  });
  const notes = [
    `${plural(games, 'game')}, ${plural(players.length, 'player')}. ` +
      `Elo and its standard error (SE) are relative to ${anchor === undefined ? 'the mean' : anchor}.`,
    ...repeatsNote(table),
  ];
  if (advantage) notes.push(`Moving first is worth ${signed(advantage.elo)} Elo (SE ${advantage.se.toFixed(0)}).`);
  if (groups > 1) {
    notes.push(`These ${groups} groups never met, so each has its own zero. To compare them, play games between them.`);
  }
  return [...tables, notes.join('\n')].join('\n\n');
}

/** One line for each thing that was left out. */
export function describeImport({ problems, copies, skipped }: Imported): string[] {
  const reasons = [
    { count: skipped.unfinished, noun: 'unfinished game' },
    { count: skipped.broken, noun: 'broken record' },
    { count: skipped.selfPlay, noun: 'self-play game' },
  ].filter(({ count }) => count > 0);
  return [
    ...firstFew(problems.map(({ path, line, message }) => `${shortPath(path)}${line ? `:${line}` : ''}: ${message}`)),
    ...firstFew(
      copies.map(({ path, of }) => `${shortPath(path)}: Its games are also in ${shortPath(of)}, and count once.`),
    ),
    ...(reasons.length > 0 ? [`Skipped ${reasons.map(({ count, noun }) => plural(count, noun)).join(', ')}.`] : []),
  ];
}

function firstFew(lines: string[]): string[] {
  const hidden = lines.length - maxWarningsOfAKind;
  return hidden > 0 ? [...lines.slice(0, maxWarningsOfAKind), `…and ${hidden} more, which --json lists.`] : lines;
}

function shortPath(path: string): string {
  const short = relative('.', path);
  return short === '' || short.startsWith('..') ? path : short;
}
