import type { Meeting } from './bradley-terry.js';

/** Each player's group, as the position of one of its members. Two players share a group if a chain of games joins them. */
export function groupsOf(playerCount: number, meetings: readonly Meeting[]): number[] {
  const parents = Array.from({ length: playerCount }, (_, player) => player);
  const root = (player: number): number => {
    while (parents[player] !== player) {
      parents[player] = parents[parents[player]!]!;
      player = parents[player]!;
    }
    return player;
  };
  for (const { first, second } of meetings) parents[root(first)] = root(second);
  return parents.map((_, player) => root(player));
}
