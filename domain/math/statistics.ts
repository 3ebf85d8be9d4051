export function clamp(x: number, low: number, high: number): number {
  return Math.min(Math.max(x, low), high);
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function mean(numbers: readonly number[]): number {
  return sum(numbers) / numbers.length;
}

export function variance(numbers: readonly number[]): number {
  const centre = mean(numbers);
  return mean(numbers.map((number) => (number - centre) ** 2));
}

/** Interpolates between neighbours, as NumPy does. */
export function quantile(numbers: readonly number[], share: number): number {
  const sorted = Float64Array.from(numbers).sort();
  const place = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)]!, sorted[Math.ceil(place)]!];
  return below === above ? below : below + (above - below) * (place % 1);
}

export function median(numbers: readonly number[]): number {
  return quantile(numbers, 0.5);
}
