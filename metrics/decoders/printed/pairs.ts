import { setCounter, type Entry, type Row } from '../../row.js';
import { numberText, scalarOpening, toNumber } from '../number.js';
import { labelOf, letters, nameOf, nameText, splitIn, type Name } from './names.js';

// `--lr=0.1` is a command being echoed, and `out/lr=0.1/` is a path.
const start = String.raw`(?<![${letters}\d./@^+=$#\\-])`;
const separator = String.raw`['"]?[ \t]{0,80}[:=\uff1a][ \t]{0,80}|[ \t]{1,80}`;
const opening = String.raw`(?:${scalarOpening})?\[{0,2} {0,4}['"]?`;
/** A percent sign; or a total, with or without the percentage that it makes; or a unit. */
const tail = String.raw`%|(?:\/| \/ )\d{1,12}(?: ?\(([\d.]{1,20}) ?%\))?|[A-Za-z\u00b5][A-Za-z/]{0,11}`;
const end = String.raw`(?=\.{0,3}(?:$|[\s;|()[\]}'"*!\u00b1\uff0c]|[,:](?!\d)|\+(?:\/?-|\d)))`;
const pairPattern = new RegExp(`${start}(${nameText})(${separator})(${opening})(${numberText})(${tail})?${end}`, 'g');

const hasLetter = new RegExp(`[${letters}]`);
const hasWord = new RegExp(`[${letters}\\d]`);
/** What a logger puts before its message ends so. */
const prefixEnd = /(?:[\]:>]| -)\s{0,80}$/;
/** `cuda:0` and `train.py:45` are places. */
const place = /(?:cuda|gpu|cpu|localhost|\.(?:py|cc|cpp|cu|[ch]|go|js|rs))$/i;
const mostWordsBeforeSpace = 3;

/** A line's row, and the part of the data that its last words were of. */
export type Line = Row & { split?: string };

/** The names with numbers in a line. `heading` is what the line stands under. */
export function pairsIn(text: string, heading?: string): Line {
  const line: Line = { entries: [], split: heading ?? labelOf(text) };
  // XGBoost and LightGBM begin each line with its round.
  const round = text[0] === '[' ? /^\[(\d{1,12})\]\t/.exec(text)?.[1] : undefined;
  if (round !== undefined) line.step = Number(round);
  if (text.includes('|')) for (const cell of text.split('|')) readCell(cell, line);
  else readCell(text, line);
  if (line.entries.length > 3) tellRepeatsApart(line.entries);
  return line;
}

function readCell(cell: string, line: Line): void {
  const from = line.entries.length;
  /** Those that only a space joins. They count if the cell holds nothing but pairs. */
  const loose: Entry[] = [];
  let [at, isOnlyPairs] = [0, true];
  const passOver = (gap: string): void => {
    if (gap.length < 2 || !hasWord.test(gap)) return;
    line.split = splitIn(gap) ?? line.split;
    isOnlyPairs &&= at === 0 && (!hasLetter.test(gap) || prefixEnd.test(gap.slice(-82)));
  };

  pairPattern.lastIndex = 0;
  for (let match; (match = pairPattern.exec(cell)); at = pairPattern.lastIndex) {
    passOver(cell.slice(at, match.index));
    const name = nameOf(match[1] as string);
    line.split = name.split ?? line.split;
    if (name.counter && (match[5] === undefined || /^ ?\//.test(match[5])))
      setCounter(line, name.counter, toNumber(match[4] as string));
    const value = valueOf(match, cell[pairPattern.lastIndex]);
    if (value === undefined || (match[2] === ':' && place.test(name.name))) continue;
    const entry = entryOf(name, value, line.split);
    const isSpace = (match[2] as string).trim() === '';
    if (isSpace && name.words > mostWordsBeforeSpace) isOnlyPairs = false;
    if (isSpace && match[5] !== '%') loose.push(entry);
    line.entries.push(entry);
  }
  passOver(cell.slice(at));
  if (loose.length === 0 || isOnlyPairs) return;
  const dropped = new Set(loose);
  for (const entry of line.entries.splice(from)) if (!dropped.has(entry)) line.entries.push(entry);
}

/** `16GB`, `3/10` and the first of `[0.1, 0.2]` are not values. */
function valueOf(
  [, , , opening = '', number = '', tail, percentage]: string[],
  next: string | undefined,
): number | undefined {
  if (opening.includes('[') && next !== ']') return undefined;
  if (tail === undefined || tail === '%') return toNumber(number);
  return percentage === undefined ? undefined : Number(percentage);
}

function entryOf({ name, counter, hasSplit }: Name, value: number, split: string | undefined): Entry {
  return split === undefined || counter || hasSplit ? [name, value] : [name, value, split];
}

/** In `train_loss=1 acc=2 val_loss=3 acc=4`, each `acc` is known by the name before it. */
function tellRepeatsApart(entries: Entry[]): void {
  const firstAt = new Map<string, number>();
  const before = (index: number): string | undefined => entries[index - 1]?.[0];
  for (const [index, entry] of entries.entries()) {
    const first = firstAt.get(entry[0]) ?? index;
    firstAt.set(entry[0], first);
    const twin = entries[first] as Entry;
    if (first === index || twin[2] !== entry[2] || first === 0 || before(first) === before(index)) continue;
    [twin[2], entry[2]] = [before(first), before(index)];
  }
}
