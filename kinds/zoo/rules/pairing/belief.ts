import { mean } from '../../../../domain/math/statistics.js';
import { gameInformation } from '../../../../domain/ratings/elo.js';
import type { Fit } from '../../../../domain/ratings/fit.js';
import { addScaled, type Matrix } from '../../../../domain/ratings/matrix.js';

/** A pair of models, by their positions in a belief. */
export type Positions = [number, number];

/**
 * What is known of some models' strengths, as a joint normal distribution over their positions in a list. How much a
 * game narrows it does not depend on who wins, so games can be counted before they are played.
 */
export class Belief {
  readonly elos: readonly number[];
  /** Of each rating's distance from these models' mean. */
  readonly #covariance: Matrix;
  readonly #dispersion: number;

  constructor(models: readonly string[], fit: Fit) {
    const fitted = new Map(fit.players.map(({ name }, position) => [name, position]));
    const positions = models.map((model) => fitted.get(model));
    this.elos = positions.map((position) => (position === undefined ? 0 : fit.players[position]!.elo));
    this.#dispersion = fit.dispersion;
    this.#covariance = positions.map((row, i) =>
      Float64Array.from(positions, (column, j) => {
        if (row !== undefined && column !== undefined) return fit.covariance[row]![column]!;
        return i === j ? fit.prior ** 2 : 0;
      }),
    );
    centre(this.#covariance);
  }

  /** The model with the highest rating; of equals, the last. */
  leader(): number {
    return this.elos.lastIndexOf(Math.max(...this.elos));
  }

  standardError(model: number): number {
    return Math.sqrt(this.#covariance[model]![model]!);
  }

  gapVariance(a: number, b: number): number {
    return this.covarianceWithGap(a, a, b) - this.covarianceWithGap(b, a, b);
  }

  /** How `model`'s rating varies with `a`'s lead over `b`. */
  covarianceWithGap(model: number, a: number, b: number): number {
    return this.#covariance[a]![model]! - this.#covariance[b]![model]!;
  }

  /** The variance of the lead that `games` between `a` and `b` would show: our own doubt, plus their luck. */
  resultVariance(a: number, b: number, games: number): number {
    return this.gapVariance(a, b) + this.#dispersion / (games * gameInformation(this.elos[a]! - this.elos[b]!));
  }

  /** Narrows the belief as `games` between `a` and `b` will. */
  expect(a: number, b: number, games: number): void {
    const variance = this.resultVariance(a, b, games);
    const shared = Float64Array.from(this.elos, (_, model) => this.covarianceWithGap(model, a, b));
    this.#covariance.forEach((row, model) => addScaled(row, shared, -shared[model]! / variance));
  }
}

function centre(covariance: Matrix): void {
  const rowMeans = Float64Array.from(covariance, mean);
  const overall = mean(rowMeans);
  covariance.forEach((row, i) => rowMeans.forEach((other, j) => (row[j]! += overall - rowMeans[i]! - other)));
}
