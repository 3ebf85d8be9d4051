import { groupBy } from '../../domain/collections.js';
import { rich, type Column, type Row } from './rows.js';
import type { Selection, View } from './selection.js';

/** A trial or job whose curves can be drawn. */
export interface Subject {
  key: string;
  state: string;
  href?: string;
  /** The rank of its point, from 1. */
  place?: number;
  point?: number;
}

export const mostSubjects = 60;

/** Reads the rows of a table of trials, which begin with the trial and its state. */
export function subjectReader(columns: readonly Column[]): (row: Row) => Subject {
  const [place, point] = ['place', 'point'].map((wanted) => columns.findIndex(({ role }) => role === wanted));
  const numberIn = (row: Row, index = -1): number | undefined => Number(row[index]) || undefined;
  return (row) => {
    const { text: key, href } = rich(row[0]);
    return { key, href, state: rich(row[1]).text, place: numberIn(row, place), point: numberIn(row, point) };
  };
}

/**
 * The trials to draw, each with its repeats. They pass the filter, and are ticked if any is. Of too many, they are the
 * first in the chosen order, or else the leaders, the running and the latest.
 */
export function chooseSubjects({ columns, matching, order }: Selection, view: View): Subject[][] {
  const ticked = view.getAll('trial');
  const begun = matching
    .map(subjectReader(columns))
    .filter(({ key, state }) => state !== 'pending' && (ticked.length === 0 || ticked.includes(key)));
  const groups = groupBy(begun, ({ key, point }) => (view.get('repeats') === 'apart' ? key : (point ?? key)));
  const placeOf = (group: Subject[]): number => Math.min(...group.map(({ place = Infinity }) => place));
  const leaders = groups.filter((group) => placeOf(group) < Infinity).sort((a, b) => placeOf(a) - placeOf(b));
  const running = groups.filter((group) => group.some(({ state }) => state === 'running'));
  const wanted = order ? groups : [...within(leaders, mostSubjects / 3), ...running, ...groups.toReversed()];
  return within([...new Set(wanted)], mostSubjects);
}

function within(groups: Subject[][], most: number): Subject[][] {
  let count = 0;
  return groups.filter((group, index) => (count += group.length) <= most || index === 0);
}
