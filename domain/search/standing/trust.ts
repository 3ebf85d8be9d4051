import { clamp, dot, mean } from '../../math/statistics.js';
import type { Position } from '../space/space.js';
import type { Source } from './source.js';
import type { Standing } from './standings.js';

/** The sources start with full trust, which is worth this many trials. */
const priorWeight = 8;

/** What the sources together expect, each as far as this sweep's own trials bear it out. */
export interface Advice {
  /** One for each source, from 0 to 1. */
  trust: number[];
  predict(position: Position): number;
}

/** Regresses the standings on each source's predictions in turn. A source that disagrees with them gets no say. */
export function adviceOf(sources: readonly Source[], standings: readonly Standing[]): Advice {
  let unexplained = standings.map(({ loss }) => loss);
  const terms = sources.map((source) => {
    const predictions = standings.map(({ position }) => source.predict(position));
    const level = mean(predictions) || 0;
    const offsets = predictions.map((prediction) => prediction - level);
    const slope = (dot(offsets, unexplained) + priorWeight / sources.length) / (dot(offsets, offsets) + priorWeight);
    const trust = clamp(slope, 0, 1);
    unexplained = unexplained.map((loss, index) => loss - trust * offsets[index]!);
    return { source, level, trust };
  });
  const heeded = terms.filter(({ trust }) => trust > 0);
  return {
    trust: terms.map(({ trust }) => trust),
    predict: (position) =>
      heeded.reduce((total, { source, level, trust }) => total + trust * (source.predict(position) - level), 0),
  };
}
