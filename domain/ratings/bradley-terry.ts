import { expectedScore, gameInformation, logOddsPerElo } from './elo.js';
import { zeroMatrix, type Matrix } from './matrix.js';
import type { ConvexFunction, Derivatives } from './newton.js';
import { gamesIn, type Outcomes } from './tally.js';

/** Nothing but draws would otherwise make the precision matrix too lopsided to invert. */
const minDispersion = 0.01;
/** The likelihood is almost straight where a lead is large, so an unbounded Newton step from there lands far away. */
const maxChangeOfLead = 600;

/** An ordered pair's results, with its players as positions in a list. */
export interface Meeting extends Outcomes {
  first: number;
  second: number;
}

/**
 * The negative log posterior of the Bradley-Terry model, with a draw as half a win. A point holds each player's Elo
 * and then the first mover's advantage.
 */
export class BradleyTerry implements ConvexFunction {
  readonly #advantage: number;

  constructor(
    private readonly meetings: readonly Meeting[],
    /** One over the variance of each coordinate's normal prior, whose mean is 0. */
    private readonly priorPrecision: Float64Array,
    /** 1, or 0 to keep the advantage out of every game. */
    private readonly advantageWeight: 0 | 1,
  ) {
    this.#advantage = priorPrecision.length - 1;
  }

  valueAt(point: Float64Array): number {
    let value = point.reduce((sum, elo, i) => sum + (this.priorPrecision[i]! * elo ** 2) / 2, 0);
    for (const meeting of this.meetings) {
      const logOdds = this.#lead(meeting, point) * logOddsPerElo;
      const upsets = (logOdds > 0 ? meeting.losses : meeting.wins) + meeting.draws / 2;
      value += gamesIn(meeting) * Math.log1p(Math.exp(-Math.abs(logOdds))) + upsets * Math.abs(logOdds);
    }
    return value;
  }

  derivativesAt(point: Float64Array): Derivatives {
    const gradient = point.map((elo, i) => this.priorPrecision[i]! * elo);
    const hessianDiagonal = this.priorPrecision.slice();
    const information = new Float64Array(this.meetings.length);
    this.meetings.forEach((meeting, m) => {
      const lead = this.#lead(meeting, point);
      const { wins, draws, losses } = meeting;
      // Expected less actual score, in a form that keeps its digits when one side always wins.
      const shortfall = (losses + draws / 2) * expectedScore(lead) - (wins + draws / 2) * expectedScore(-lead);
      this.#spread(meeting, shortfall * logOddsPerElo, gradient);
      information[m] = gamesIn(meeting) * gameInformation(lead);
      hessianDiagonal[meeting.first]! += information[m];
      hessianDiagonal[meeting.second]! += information[m];
      hessianDiagonal[this.#advantage]! += information[m] * this.advantageWeight;
    });

    const hessianTimes = (vector: Float64Array): Float64Array => {
      const product = vector.map((value, i) => this.priorPrecision[i]! * value);
      this.meetings.forEach((meeting, m) =>
        this.#spread(meeting, information[m]! * this.#lead(meeting, vector), product),
      );
      return product;
    };
    return { gradient, hessianDiagonal, hessianTimes };
  }

  safeShareOf(step: Float64Array): number {
    const changeOfLead = (meeting: Meeting): number => Math.abs(this.#lead(meeting, step));
    return maxChangeOfLead / this.meetings.reduce((most, next) => Math.max(most, changeOfLead(next)), maxChangeOfLead);
  }

  /**
   * The variance of a game's score, as a share of what it would be with no draws. A game with mean p and a chance d
   * of a draw has variance p(1 - p) - d/4, so the share is the squared residuals over themselves plus d/4 a game.
   */
  dispersionAt(point: Float64Array): number {
    let [squares, draws, games] = [0, 0, 0];
    for (const meeting of this.meetings) {
      const mean = expectedScore(this.#lead(meeting, point));
      squares += meeting.wins * (1 - mean) ** 2 + meeting.draws * (0.5 - mean) ** 2 + meeting.losses * mean ** 2;
      draws += meeting.draws;
      games += gamesIn(meeting);
    }
    // The fit has absorbed one residual a parameter. Two imagined decisive games keep a few draws from looking certain.
    const variance = (squares * games) / Math.max(games - (point.length - 2 + this.advantageWeight), 1) + 2 / 4;
    return Math.max(variance / (variance + draws / 4), minDispersion);
  }

  /** The inverse of the posterior's covariance, when each game tells `1 / dispersion` times what a decisive one does. */
  precisionAt(point: Float64Array, dispersion: number): Matrix {
    const precision = zeroMatrix(point.length);
    precision.forEach((row, i) => (row[i] = this.priorPrecision[i]!));
    for (const meeting of this.meetings) {
      const information = (gamesIn(meeting) * gameInformation(this.#lead(meeting, point))) / dispersion;
      this.#spread(meeting, information, precision[meeting.first]!);
      this.#spread(meeting, -information, precision[meeting.second]!);
      this.#spread(meeting, information * this.advantageWeight, precision[this.#advantage]!);
    }
    return precision;
  }

  #lead({ first, second }: Meeting, point: Float64Array): number {
    return point[first]! - point[second]! + this.advantageWeight * point[this.#advantage]!;
  }

  /** The transpose of `#lead`: credits `amount` to each coordinate as it enters the lead. */
  #spread({ first, second }: Meeting, amount: number, target: Float64Array): void {
    target[first]! += amount;
    target[second]! -= amount;
    target[this.#advantage]! += this.advantageWeight * amount;
  }
}
