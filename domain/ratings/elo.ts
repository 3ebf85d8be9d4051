/** Log-odds for each point of Elo: a lead of 400 is odds of 10 to 1. */
export const logOddsPerElo = Math.LN10 / 400;

/** The mean score, a draw being half a win, of a player who leads by `lead` Elo. */
export function expectedScore(lead: number): number {
  return 1 / (1 + Math.exp(-lead * logOddsPerElo));
}

/** What one game that cannot be drawn adds to the precision (1 / variance) of its players' difference in Elo. */
export function gameInformation(lead: number): number {
  const underdogScore = expectedScore(-Math.abs(lead));
  return logOddsPerElo ** 2 * underdogScore * (1 - underdogScore);
}
