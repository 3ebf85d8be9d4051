import type { Random } from '../../math/random.js';
import { clamp } from '../../math/statistics.js';
import { redrawInside } from '../space/allowed-draws.js';
import type { Position, Space } from '../space/space.js';

/** Higher is better. */
export type Score = (position: Position) => number;

export interface Candidate {
  position: Position;
  score: number;
}

const drawsOfEach = 150;
const climbsOfEach = 2;
const sweeps = 20;
/** A score costs as much as there are axes, so where they are many, fewer points are drawn and fewer axes climbed. */
const mostDrawsTimesAxes = 15_000;
const mostMovesTimesAxes = 16_000;

/**
 * Positions in falling order of `score`. It scores a scatter of points over the space and around `leaders`, and climbs
 * from the best of each kind. Climbing goes one axis at a time and needs no gradient, so it suits every type of axis.
 */
export function maximize(space: Space, score: Score, leaders: readonly Position[], random: Random): Candidate[] {
  const rate = (position: Position): Candidate => ({
    position,
    score: space.allows(position) ? score(space.snap(position)) : -Infinity,
  });
  const rateMany = (count: number, draw: () => Position): Candidate[] =>
    Array.from({ length: count }, () => rate(redrawInside(space, draw(), random))).sort(bestFirst);
  // An axis that is off needs a coordinate, in case a move switches it on.
  const filled = (position: Position): Position => position.map((x) => (Number.isNaN(x) ? random.uniform() : x));

  const draws = Math.min(drawsOfEach, Math.ceil(mostDrawsTimesAxes / space.axes.length));
  const far = rateMany(draws, () => random.uniforms(space.axes.length));
  const near = rateMany(draws, () => mutate(filled(random.pick(leaders)), random));
  const starts = [...far.slice(0, climbsOfEach), ...near.slice(0, climbsOfEach), rate(filled(leaders[0]!))];
  const peaks = starts.map((start) => climb(space, rate, start, random));
  return [...peaks, ...near, ...far].sort(bestFirst);
}

function bestFirst(one: Candidate, other: Candidate): number {
  return other.score - one.score;
}

/** Draws one axis afresh, or nudges them all by an amount that is anything from fine to coarse. */
function mutate(position: Position, random: Random): Position {
  if (random.uniform() < 0.5) return position.with(Math.floor(random.uniform() * position.length), random.uniform());
  const scale = 0.3 * 0.02 ** random.uniform();
  return position.map((x) => clamp(x + scale * random.normal(), 0, 1));
}

/** Each axis keeps its own stride, which grows while it pays and turns round and shrinks when it does not. */
function climb(space: Space, rate: (position: Position) => Candidate, start: Candidate, random: Random): Candidate {
  const leastStrides = space.axes.map(({ dimension }) =>
    dimension.size === undefined ? 1e-5 : 1 / Number(dimension.size),
  );
  const strides = leastStrides.map((least) => Math.max(0.05, least));
  let here = start;
  const axes = axesToClimb(space, random);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (const axis of axes) {
      const { dimension } = space.axes[axis]!;
      const stride = strides[axis]!;
      const x = dimension.type === 'categorical' ? random.uniform() : clamp(here.position[axis]! + stride, 0, 1);
      const next = x === here.position[axis] ? here : rate(here.position.with(axis, x));
      const paid = next.score > here.score;
      if (paid) here = next;
      strides[axis] = paid ? stride * 1.5 : -Math.sign(stride) * Math.max(Math.abs(stride) / 2, leastStrides[axis]!);
    }
  }
  return here;
}

function axesToClimb({ axes }: Space, random: Random): number[] {
  const count = Math.ceil(mostMovesTimesAxes / sweeps / axes.length);
  if (axes.length <= count) return [...axes.keys()];
  const keys = random.uniforms(axes.length);
  return [...axes.keys()].sort((one, other) => keys[one]! - keys[other]!).slice(0, count);
}
