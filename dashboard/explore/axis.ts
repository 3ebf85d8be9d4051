import { extent, ticksOf } from '../charts/scales.js';
import { formatTick } from '../format.js';

export interface Tick {
  at: number;
  text: string;
}

/** Places numbers from 0 to 1. */
export interface Axis {
  /** NaN for a value that has no place, such as 0 on a logarithmic axis. */
  place(value: number): number;
  valueAt(place: number): number;
  ticks: Tick[];
}

export function numberAxis(all: readonly number[], type: 'linear' | 'log', mostTicks: number): Axis {
  // Halves, so that the distance between two finite numbers is finite.
  const [forth, back] = type === 'log' ? [Math.log, Math.exp] : [(n: number) => n / 2, (n: number) => n * 2];
  const hasPlace = (value: number): boolean => Number.isFinite(forth(value));
  const values = all.filter(hasPlace);
  const [least, most] = extent(values).map(forth) as [number, number];
  const place = (value: number): number =>
    !hasPlace(value) ? NaN : least === most ? 0.5 : (forth(value) - least) / (most - least);
  return {
    place,
    valueAt: (place) => back(least + place * (most - least)),
    ticks: ticksOf(type, values, mostTicks).map((tick) => ({ at: place(tick), text: formatTick(tick) })),
  };
}

/** A coordinate, as short as an eye can tell. */
export function pixel(value: number): number {
  return Math.round(value * 10) / 10;
}
