const { abs, exp, floor, log, log1p, PI } = Math;

/** The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22). */
export function betaCdf(x: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x >= 1) return 1;
  // The fraction converges quickly only below the mean.
  return x < (a + 1) / (a + b + 2) ? lowerTail(x, a, b) : 1 - lowerTail(1 - x, b, a);
}

/** Bisects the log-odds, so that values very near 0 keep their precision. */
export function betaQuantile(probability: number, a: number, b: number): number {
  const fromLogOdds = (logOdds: number): number => 1 / (1 + exp(-logOdds));
  let [low, high] = [-700, 40];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (betaCdf(fromLogOdds(middle), a, b) < probability) low = middle;
    else high = middle;
  }
  return fromLogOdds(high);
}

function lowerTail(x: number, a: number, b: number): number {
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  const front = exp(a * log(x) + b * log1p(-x) - logBeta) / a;
  let [fraction, upper, lower] = [1, 1, 0];
  for (let term = 1; term < 10_000; term++) {
    const m = floor(term / 2);
    const numerator = term % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m);
    const coefficient = (numerator * x) / ((a + term - 1) * (a + term));
    upper = 1 + coefficient / upper || Number.EPSILON ** 2;
    lower = 1 / (1 + coefficient * lower || Number.EPSILON ** 2);
    fraction *= upper * lower;
    if (abs(upper * lower - 1) < 1e-15) break;
  }
  return front / fraction;
}

/** Stirling's series, once the argument has been stepped up to where that is accurate. */
function logGamma(x: number): number {
  let product = 1;
  for (; x < 20; x++) product *= x;
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5) - 1 / (1680 * x ** 7);
  return (x - 0.5) * log(x) - x + log(2 * PI) / 2 + series - log(product);
}
