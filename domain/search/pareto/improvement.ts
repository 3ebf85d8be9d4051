import { quantile } from '../../math/statistics.js';
import { thin } from '../evidence.js';
import type { Score } from '../gp/maximize.js';
import { undominatedBoxes } from './boxes.js';
import { paretoFronts, type Losses } from './fronts.js';
import type { Surrogate } from './surrogate.js';

/** The boxes number about the front's size to the power of one less than the objectives. */
const mostBoxes = 400;
const mostOnFront = 40;
/** How far beyond the front's worst end a point is still worth finding, as a share of the front's span. */
const reach = 0.3;

/**
 * The log of the hypervolume that a trial is expected to add to `reached`: the space that it would dominate, and they do
 * not. With one objective, that is the expected improvement. `seen` holds every result, and gives the scales.
 */
export function logHypervolumeGain(
  objectives: readonly Surrogate[],
  reached: readonly Losses[],
  seen: readonly Losses[],
): Score {
  const front = paretoFronts(reached, (losses) => losses)[0]!;
  const corner = objectives.map((_, objective) => {
    const [own, all] = [front, seen].map((points) => points.map((losses) => losses[objective]!)) as [
      number[],
      number[],
    ];
    const [best, worst] = [Math.min(...own), Math.max(...own)];
    // A front of a point or two has no span to speak of, so the spread of all results stands in.
    const spread = quantile(all, 0.6) - Math.min(...all) || Math.max(...all) - Math.min(...all);
    return Math.max(worst + reach * (worst - best), best + spread);
  });
  const most = Math.min(mostOnFront, Math.floor(mostBoxes ** (1 / (objectives.length - 1))));
  const boxes = undominatedBoxes(thin(front, most), corner);

  const levels = objectives.map((_, objective) =>
    [...new Set(boxes.flatMap((box) => box[objective]!).filter(Number.isFinite))].sort((one, other) => one - other),
  );
  const places = boxes.map((box) =>
    box.map((bounds, objective) => bounds.map((bound) => levels[objective]!.indexOf(bound))),
  );
  const gainsOf = objectives.map((surrogate, objective) => surrogate.expectedGains(levels[objective]!));
  // The objectives' models are independent, so what a trial takes of a box is a product of what it takes of each side.
  return (position) => {
    const gains = gainsOf.map((gainsAt) => gainsAt(position));
    let total = Number.MIN_VALUE;
    for (const box of places) {
      total += box.reduce((volume, [lower, upper], objective) => {
        const own = gains[objective]!;
        return volume * (own[upper!]! - (lower! < 0 ? 0 : own[lower!]!));
      }, 1);
    }
    return Math.log(total);
  };
}
