import { basename } from 'node:path';
import { groupBy } from '../domain/collections.js';
import { naturalOrder } from '../domain/text.js';
import type { Origin, Segment } from './segment.js';

/** One training's reports of a name, over all the attempts that it took. */
export interface Run {
  segments: Segment[];
  /** What the script has since set in W&B's summary, or what a name such as `acc.max` asks for. */
  summary?: number;
}

/** The runs that report one name in one place. */
export interface Strand extends Pick<Origin, 'kind' | 'name' | 'place' | 'split' | 'file'> {
  runs: Run[];
}

/** Joins the segments that go on from one another, and no others. They come in the order of their attempts. */
export function strandsOf(segments: readonly Segment[]): Strand[] {
  const byName = groupBy(segments, ({ origin: { kind, name, split } }) => `${kind}\0${name}\0${split?.toLowerCase()}`);
  return byName.flatMap(joinPlaces).map((joined) => ({ ...(joined[0] as Segment).origin, runs: runsOf(joined) }));
}

/** A resumed job often writes to a new folder, as Lightning's `version_1` is, and some write a file for each epoch. */
function joinPlaces(segments: Segment[]): Segment[][] {
  const places = groupBy(segments, ({ origin }) => origin.place);
  if (places.length === 1) return places;
  const startOf = (place: Segment[]): Origin => (place[0] as Segment).origin;
  places.sort(
    (a, b) => startOf(a).attempt - startOf(b).attempt || naturalOrder(`${startOf(a).place}`, `${startOf(b).place}`),
  );
  const isOneAnAttempt = new Set(places.map((place) => startOf(place).attempt)).size === places.length;

  const joined: Segment[][] = [];
  const latestOfFamily = new Map<string, Segment[]>();
  for (const place of places) {
    const next = place[0] as Segment;
    const family = basename(next.origin.place ?? '').replace(/\d+/g, '#');
    const earlier = isOneAnAttempt ? joined.at(-1) : latestOfFamily.get(family);
    const goesOn = earlier !== undefined && goesOnFrom(earlier.at(-1) as Segment, next);
    if (goesOn) earlier.push(...place);
    else joined.push(place);
    latestOfFamily.set(family, goesOn ? earlier : place);
  }
  return joined;
}

function goesOnFrom(earlier: Segment, next: Segment): boolean {
  if (next.origin.attempt > earlier.origin.attempt) return true;
  const [one, other] = [earlier, next].map(({ origin }) => origin.place?.replace(/\d+/g, '#'));
  return one === other && (next.from ?? -Infinity) > (earlier.to ?? Infinity);
}

function runsOf(segments: Segment[]): Run[] {
  return groupBy(segments, ({ origin }) => origin.isSide === true).flatMap((alike) => {
    const runs: Segment[][] = [];
    const byId = new Map<string | undefined, Segment[]>();
    for (const [index, segment] of alike.entries()) {
      const { run: id, attempt } = segment.origin;
      // A resumed attempt opens a run under a new id, and goes on with the one that was under way.
      const goesOn = id === undefined || attempt > (alike[index - 1]?.origin.attempt ?? attempt);
      const run = (id !== undefined && byId.get(id)) || (goesOn && runs.at(-1)) || [];
      if (run.length === 0) runs.push(run);
      run.push(segment);
      byId.set(id, run);
    }
    return runs.map(withSummary);
  });
}

/** As in W&B, a summary that the script has set stands until it logs that name again. */
function withSummary(all: Segment[]): Run {
  const logged = all.filter(({ origin }) => !origin.isSummary);
  if (logged.length === all.length) return { segments: all };
  const latest = all.reduce((a, b) => (isLater(b, a) ? b : a));
  return {
    segments: logged.length > 0 ? logged : all,
    summary: latest.origin.isSummary ? latest.last?.value : undefined,
  };
}

function isLater(one: Segment, other: Segment): boolean {
  return (one.origin.attempt - other.origin.attempt || (one.last?.rowNumber ?? 0) - (other.last?.rowNumber ?? 0)) > 0;
}

/** Where each segment must end, because a resumed attempt has reported the steps from there on again. */
export function cutoffsOf({ segments }: Run): [Segment, number][] {
  // Steps that go back, or that never move, as MLflow's default of 0, cannot tell what was repeated.
  const isOrdered = ({ isCyclic, isRising, from, to }: Segment): boolean => !isCyclic && (isRising || from !== to);
  if (segments.length === 1 || !segments.every(isOrdered)) return [];
  const cutoffs: [Segment, number][] = [];
  let cutoff = Infinity;
  for (const [index, segment] of [...segments.entries()].reverse()) {
    const isAffected = (segment.to ?? -Infinity) >= Math.min(cutoff, segment.cutoff);
    if (isAffected && segment.cutoff !== cutoff) cutoffs.push([segment, cutoff]);
    if (resumes(segment, segments[index - 1])) cutoff = Math.min(cutoff, resumedAt(segment, segments[0] as Segment));
  }
  return cutoffs;
}

/** Many scripts evaluate once as step 0, whatever they have loaded, and then leap to where they were. */
function resumedAt({ from = Infinity, second = from }: Segment, first: Segment): number {
  const [start = NaN, next = NaN] = [first.from, first.second];
  return from <= start && second - from > 1.5 * (next - start) ? second : from;
}

function resumes({ origin }: Segment, before: Segment | undefined): boolean {
  return origin.isRestart || origin.attempt > (before?.origin.attempt ?? origin.attempt);
}
