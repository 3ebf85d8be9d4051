import { Tally } from '../../../domain/ratings/tally.js';

export type Results = [first: string, second: string, wins: number, draws: number, losses: number];

export function tallyOfResults(...results: Results[]): Tally {
  return new Tally(results.map(([first, second, wins, draws, losses]) => ({ first, second, wins, draws, losses })));
}
