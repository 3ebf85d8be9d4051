import { permutation } from '../math/permutation.js';
import { Random } from '../math/random.js';
import { scrambledSobol } from '../math/sobol.js';
import type { Params } from '../values.js';
import type { PositionReader } from './evidence.js';
import type { Sampler, SearchContext } from './sampler.js';
import { moveInside } from './space/allowed-draws.js';
import { allowedGrid } from './space/allowed-grid.js';
import { completePoint } from './space/given-point.js';
import type { Position, Space } from './space/space.js';
import type { Tried } from './tried.js';

/** What every sampler works from. `tried` is up to date with the history whenever one is asked. */
export interface Search {
  space: Space;
  seed: number;
  context: SearchContext;
  tried: Tried;
  positionsOf: PositionReader;
}

/** Takes the answer of the first sampler that has one. */
export function inTurn(...samplers: Sampler[]): Sampler {
  return {
    suggest(history) {
      for (const sampler of samplers) {
        const params = sampler.suggest(history);
        if (params) return params;
      }
      return undefined;
    },
  };
}

export function listSampler({ space, seed, tried }: Search, points: readonly Params[]): Sampler {
  const pointAt = (index: number): Params => completePoint(space, points[index]!, new Random(seed, 'initial', index));
  return firstUntried(tried, pointAt, () => points.length);
}

/** Has no answer in an infinite space. */
export function gridSampler({ space, seed, tried }: Search, shuffle: boolean): Sampler {
  const grid = allowedGrid(space);
  if (!grid) return { suggest: () => undefined };
  const order = shuffle ? permutation(grid.size, seed) : (index: bigint) => index;
  const pointAt = (index: number): Params => grid.at(order(BigInt(index)));
  return firstUntried(tried, pointAt, () => Number(grid.size));
}

export function randomSampler(search: Search): Sampler {
  return drawingSampler(search, (index) => new Random(search.seed, 'random', index).uniforms(search.space.axes.length));
}

export function sobolSampler(search: Search): Sampler {
  return drawingSampler(search, scrambledSobol(search.space.axes.length, search.seed));
}

/**
 * Passes over repeats. Once draws find little else, a finite space gives up its last points in shuffled order. An
 * infinite one, such as a narrow `q_normal`, has no last points, and so repeats.
 */
function drawingSampler(search: Search, positionAt: (index: number) => Position): Sampler {
  const { space, seed, tried } = search;
  const pointAt = (index: number): Params =>
    space.paramsAt(
      space.clusters.length > 0
        ? moveInside(space, positionAt(index), new Random(seed, 'require', index))
        : positionAt(index),
    );
  const draws = firstUntried(tried, pointAt, (trials) => 1000 + 8 * trials);
  const isFinite = space.leaves.every(({ dimension }) => dimension.size !== undefined);
  const repeats: Sampler = { suggest: (history) => [pointAt(history.length)].find((params) => !space.unmetBy(params)) };
  // Numbering the points may mean sifting them all, which most sweeps never need.
  let last: Sampler | undefined;
  return inTurn(
    draws,
    isFinite ? { suggest: (history) => (last ??= gridSampler(search, true)).suggest(history) } : repeats,
  );
}

/**
 * The first point of a fixed sequence that has not been tried, looking no further than `length` for so many trials.
 * The cursor only saves work: after a restart it walks to the same place.
 */
function firstUntried(tried: Tried, pointAt: (index: number) => Params, length: (trials: number) => number): Sampler {
  let cursor = 0;
  return {
    suggest(history) {
      for (; cursor < length(history.length); cursor++) {
        const params = pointAt(cursor);
        if (tried.admits(params)) return params;
      }
      return undefined;
    },
  };
}
