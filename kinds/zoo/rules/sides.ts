import type { Players } from '../../../domain/games/record.js';
import type { Model } from '../../models/rules/roster.js';

type Named = Pick<Model, 'name' | 'stem' | 'path'>;

/** Whether `${second}` moved first in a game with these labels. Undefined unless the labels name both models. */
export function isSwapped({ first: one, second: other }: Players, first: Named, second: Named): boolean | undefined {
  if (one === undefined || other === undefined) return undefined;
  for (const names of [isNameOf, mentions]) {
    const [straight, crossed] = [names(first, one) && names(second, other), names(second, one) && names(first, other)];
    if (straight !== crossed) return crossed;
  }
  return undefined;
}

/**
 * Why it cannot be told who played which side, given the labels of all of a match's games, each set of them once.
 * Labels that name no model are safe only while nothing shows that the program changes sides. The order of the games
 * proves nothing: a program may start with either model, and write games as they end.
 */
export function sidesProblem(labels: readonly Players[], first: Named, second: Named): string | undefined {
  const unknown = labels.filter((players) => isSwapped(players, first, second) === undefined);
  const own = unknown.filter((players) => players.colours !== undefined || players.first !== players.second);
  const swaps =
    own.length > 1 ||
    labels.some((players) => isSwapped(players, first, second)) ||
    own.some((players) => isNameOf(second, players.first) || isNameOf(first, players.second));
  const [example] = own.length > 0 ? own : unknown;
  if (!swaps || example === undefined) return undefined;
  const which = example.colours ?? `"${example.first ?? '?'}" and "${example.second ?? '?'}"`;
  const cause = example.colours
    ? 'scores its games by colour, and Longhaul cannot tell whose score it is. Write results as 1-0 or B+'
    : `changes sides, and Longhaul cannot tell which models ${which} are`;
  return `${cause}. Name the players \${first_name} and \${second_name}, or by their paths; or have \${first} move first in every game`;
}

/** Its name, or its path or the end of that, with or without the file's ending. */
function isNameOf({ name, stem, path }: Named, label: string | undefined): boolean {
  if (label === undefined) return false;
  const end = `/${label.replace(/^(\.{0,2}\/)+|\/$/g, '')}`;
  return label === name || label === stem || path.endsWith(end) || path.replace(/\.\w+$/, '').endsWith(end);
}

/** As "lc0 (net-2.pb)" does. A bare number or letter may be the program's own, as in "Player 1". */
function mentions(model: Named, label: string): boolean {
  return label.split(/[\s:=,()[\]"']+/).some((word) => !/^(\d*|.)$/.test(word) && isNameOf(model, word));
}
