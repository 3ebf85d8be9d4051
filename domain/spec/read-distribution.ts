import {
  settingsOf,
  type Choice,
  type Distribution,
  type DistributionName,
  type DistributionSettings,
  type Integers,
  type Law,
  type Numbers,
} from './distributions.js';

/** A fault in one of a parameter's settings or, with no key, in all of them together. */
export class SettingError extends Error {
  constructor(
    readonly key: string | undefined,
    message: string,
  ) {
    super(message);
  }
}

/** `exp` overflows just above this. */
const largestExponent = 709;
/** No draw from a normal law lies further out than this many standard deviations. */
const normalReach = 9;

/** The distribution that a parameter's settings describe, by W&B's rules. */
export function readDistribution(settings: DistributionSettings): Distribution {
  const name = settings.distribution ?? inferName(settings);
  const used = settingsOf(name);
  const unused = Object.keys(settings).find((key) => key !== 'distribution' && !used.includes(key));
  if (unused !== undefined) {
    const remedy = 'Remove it, or name a distribution that takes it.';
    throw new SettingError(unused, `does not go with the ${name} distribution (${used.join(', ')}). ${remedy}`);
  }
  if (name === 'constant') return { kind: 'choice', values: [required(settings, 'value')] };
  if (used.includes('values')) return readChoice(name, settings);
  return name === 'int_uniform' ? readIntegers(settings) : readNumbers(name, settings);
}

function inferName({ value, values, min, max }: DistributionSettings): DistributionName {
  if (value !== undefined) return 'constant';
  if (values !== undefined) return 'categorical';
  if (typeof min === 'bigint' && typeof max === 'bigint') return 'int_uniform';
  if (min !== undefined || max !== undefined) return 'uniform';
  throw new SettingError(undefined, 'needs `value`, `values`, `min` and `max`, or a `distribution`.');
}

function readChoice(name: DistributionName, settings: DistributionSettings): Choice {
  const values = required(settings, 'values');
  if (name === 'categorical' && settings.probabilities === undefined) return { kind: 'choice', values };
  const probabilities = required(settings, 'probabilities');
  if (probabilities.length !== values.length) {
    throw new SettingError('probabilities', 'must have one entry for each of `values`.');
  }
  const total = probabilities.reduce((sum, probability) => sum + probability, 0);
  // Loose enough for thirds written as 0.333.
  if (Math.abs(total - 1) > 0.005) throw new SettingError('probabilities', 'must add up to 1.');
  return { kind: 'choice', values, probabilities };
}

function readIntegers(settings: DistributionSettings): Integers {
  const [min, max] = readBounds(settings);
  const whole = (key: string, bound: bigint | number): bigint => {
    if (Number.isInteger(Number(bound))) return BigInt(bound);
    throw new SettingError(key, 'must be a whole number for int_uniform. For fractions, use uniform.');
  };
  return { kind: 'integers', min: whole('min', min), max: whole('max', max) };
}

function readNumbers(name: DistributionName, settings: DistributionSettings): Numbers {
  const law = readLaw(name, settings);
  const log = name.includes('log_');
  const q = name.startsWith('q_') ? (settings.q ?? 1) : undefined;
  const reach = reachOf(law);
  if (log && reach > largestExponent && !name.endsWith('_values')) throw overflow(name, law);
  const width = log ? Math.exp(reach) : 2 * reach;
  if (!Number.isFinite(width / Number(q ?? 1))) {
    throw new SettingError(undefined, 'has a range too wide for a float. Narrow it.');
  }
  return { kind: 'numbers', name, law, log, min: settings.min, max: settings.max, q };
}

function readLaw(name: DistributionName, settings: DistributionSettings): Law {
  const { mu = 0, sigma = 1, a = 1, b = 1 } = settings;
  if (name.endsWith('normal')) return { type: 'normal', mu, sigma };
  if (name.endsWith('beta')) return { type: 'beta', a, b };

  const [min, max] = readBounds(settings).map(Number) as [number, number];
  if (name === 'inv_log_uniform') return { type: 'uniform', min: -max, max: -min };
  if (!name.endsWith('_values')) return { type: 'uniform', min, max };
  if (min <= 0) throw new SettingError('min', 'must be above zero on a log scale. Use a small number, such as 1e-6.');
  return { type: 'uniform', min: Math.log(min), max: Math.log(max) };
}

/** How far from zero a draw from the law can lie. */
function reachOf(law: Law): number {
  if (law.type === 'uniform') return Math.max(Math.abs(law.min), Math.abs(law.max));
  return law.type === 'normal' ? Math.abs(law.mu) + normalReach * law.sigma : 1;
}

function overflow(name: DistributionName, law: Law): SettingError {
  return law.type === 'uniform'
    ? new SettingError(
        undefined,
        `has bounds that overflow, since ${name} reads them as exponents. Use ${name}_values.`,
      )
    : new SettingError(
        undefined,
        'would overflow, since mu and sigma describe the logarithm of the value. Lower them.',
      );
}

function readBounds(settings: DistributionSettings): [bigint | number, bigint | number] {
  const [min, max] = [required(settings, 'min'), required(settings, 'max')];
  if (min > max) throw new SettingError('min', 'must be below max. Swap them.');
  if (min >= max) throw new SettingError('min', 'must be below max. For one value, use `value`.');
  return [min, max];
}

function required<Key extends keyof DistributionSettings>(
  settings: DistributionSettings,
  key: Key,
): Exclude<DistributionSettings[Key], undefined> {
  if (settings[key] === undefined) throw new SettingError(key, 'is missing. Add it.');
  return settings[key] as Exclude<DistributionSettings[Key], undefined>;
}
