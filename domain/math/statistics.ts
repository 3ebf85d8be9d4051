export function clamp(x: number, low: number, high: number): number {
  return Math.min(Math.max(x, low), high);
}

type Numbers = readonly number[] | Float64Array;

export function sum(numbers: Numbers): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

export function dot(one: Numbers, other: Numbers): number {
  let total = 0;
  for (let index = 0; index < one.length; index++) total += one[index]! * other[index]!;
  return total;
}

export function mean(numbers: Numbers): number {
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

/** Of a sample, as in pandas. One number has none. */
export function standardDeviation(numbers: readonly number[]): number | undefined {
  return numbers.length < 2 ? undefined : Math.sqrt((variance(numbers) * numbers.length) / (numbers.length - 1));
}
