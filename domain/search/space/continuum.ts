import { betaCdf, betaQuantile } from '../../math/beta.js';
import { normalCdf, normalQuantile } from '../../math/normal.js';
import { clamp } from '../../math/statistics.js';
import type { Law, Numbers } from '../../spec/distributions.js';

/** A distribution over the real numbers from `low` to `high`. */
export interface Continuum {
  low: number;
  high: number;
  quantile(probability: number): number;
  cdf(x: number): number;
}

/** The distribution before any rounding. */
export function continuumOf({ name, law, log, min, max }: Numbers): Continuum {
  const base = lawContinuum(law);
  if (!log) return base;
  // exp(ln x) need not be x, and a draw must not leave the bounds that the user wrote.
  const [low, high] = name.endsWith('_values') ? [Number(min), Number(max)] : [Math.exp(base.low), Math.exp(base.high)];
  return {
    low,
    high,
    quantile: withExactBounds(low, high, (probability) => Math.exp(base.quantile(probability))),
    cdf: (x) => (x > 0 ? base.cdf(Math.log(x)) : 0),
  };
}

/** A model often asks for the very end of a range, which should be 0.003 and not 0.002999999999999999. */
function withExactBounds(low: number, high: number, quantile: Continuum['quantile']): Continuum['quantile'] {
  if (high === Infinity) return quantile;
  return (probability) => (probability <= 0 ? low : probability >= 1 ? high : clamp(quantile(probability), low, high));
}

function lawContinuum(law: Law): Continuum {
  switch (law.type) {
    case 'uniform':
      return {
        low: law.min,
        high: law.max,
        quantile: withExactBounds(law.min, law.max, (probability) => law.min + probability * (law.max - law.min)),
        cdf: (x) => clamp((x - law.min) / (law.max - law.min), 0, 1),
      };
    case 'normal':
      return {
        low: -Infinity,
        high: Infinity,
        quantile: (probability) => law.mu + law.sigma * normalQuantile(probability),
        cdf: (x) => normalCdf((x - law.mu) / law.sigma),
      };
    case 'beta':
      return {
        low: 0,
        high: 1,
        quantile: (probability) => betaQuantile(probability, law.a, law.b),
        cdf: (x) => betaCdf(x, law.a, law.b),
      };
  }
}
