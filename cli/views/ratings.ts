import { relative } from 'node:path';
import type { Rating, RatingTable } from '../../domain/ratings/table.js';
import { plural } from '../../domain/text.js';
import type { Imported } from '../../store/games/import.js';

const maxWarningsOfAKind = 10;

interface Column {
  title: string;
  cell(player: Rating, rank: number): string;
}

// The name comes last, where a long or double-width one cannot push the figures out of line.
const figures: Column[] = [
  { title: 'Rank', cell: (_, rank) => String(rank) },
  { title: 'Elo', cell: ({ elo }) => signed(elo) },
  { title: 'SE', cell: ({ se }) => se.toFixed(0) },
  { title: 'Best', cell: ({ chanceOfBest }) => percent(chanceOfBest) },
  { title: 'Games', cell: ({ games }) => String(games) },
  { title: 'Won', cell: ({ wins }) => String(wins) },
  { title: 'Drawn', cell: ({ draws }) => String(draws) },
  { title: 'Lost', cell: ({ losses }) => String(losses) },
];

export function describeRatings(table: RatingTable): string {
  const { games, players, groups, advantage, anchor } = table;
  const tables = Array.from({ length: groups }, (_, index) => {
    const rows = formatRows(players.filter(({ group }) => group === index + 1));
    return groups > 1 ? `Group ${index + 1}\n${rows}` : rows;
  });
  const notes = [
    `${plural(games, 'game')}, ${plural(players.length, 'player')}. ` +
      `Elo and its standard error (SE) are relative to ${anchor === undefined ? 'the mean' : anchor}.`,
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

export function formatRows(players: Rating[]): string {
  const columns = figures.map((column) => {
    const cells = [column.title, ...players.map((player, index) => column.cell(player, index + 1))];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => cell.padStart(width));
  });
  const names = ['Player', ...players.map(({ name }) => name)];
  return names.map((name, row) => [...columns.map((cells) => cells[row]), name].join('  ')).join('\n');
}

function firstFew(lines: string[]): string[] {
  const hidden = lines.length - maxWarningsOfAKind;
  return hidden > 0 ? [...lines.slice(0, maxWarningsOfAKind), `…and ${hidden} more, which --json lists.`] : lines;
}

function shortPath(path: string): string {
  const short = relative('.', path);
  return short === '' || short.startsWith('..') ? path : short;
}

export function signed(elo: number): string {
  const rounded = Math.round(elo);
  return rounded > 0 ? `+${rounded}` : String(rounded);
}

function percent(chance: number): string {
  return chance < 0.01 ? '<1%' : chance > 0.99 ? '>99%' : `${Math.round(100 * chance)}%`;
}
