import * as Plot from '@observablehq/plot';
import type { AttemptHistory } from '../../store/attempt-history.js';
import { formatDuration } from '../format.js';
import type { Html } from '../html.js';
import { colours, draw, widths } from './plot.js';
import { elapsedScale, everyNth, extent, plainAxis } from './scales.js';

/** One job's attempts, in order. */
export interface JobHistory {
  attempts: AttemptHistory[];
  href?: string;
}

export interface Placed extends AttemptHistory {
  slot: number;
  endedAt: number;
  href?: string;
}

const stateColours: Record<AttemptHistory['state'], string> = {
  waiting: colours.quiet,
  running: colours.accent,
  ended: colours.accent,
  succeeded: colours.good,
  interrupted: colours.warn,
  cancelled: colours.quiet,
  unstarted: colours.quiet,
  failed: colours.bad,
  'timed-out': colours.bad,
  lost: colours.bad,
  refused: colours.bad,
};

/** Gives each attempt a free slot: the one that its job had before, or else the first. Slots count from 1. */
export function placeInSlots(jobs: readonly JobHistory[], now: number): Placed[] {
  const attempts = jobs.flatMap(({ attempts, href }) => attempts.map((attempt) => ({ ...attempt, href })));
  const freeFrom: number[] = [];
  const lastSlots = new Map<string, number>();
  return attempts
    .sort((a, b) => a.queuedAt - b.queuedAt)
    .map((attempt) => {
      const isFree = (slot: number): boolean => (freeFrom[slot] ?? 0) <= attempt.queuedAt;
      let slot = lastSlots.get(attempt.job) ?? 1;
      if (!isFree(slot)) for (slot = 1; !isFree(slot);) slot++;
      const endedAt = attempt.endedAt ?? now;
      freeFrom[slot] = endedAt;
      lastSlots.set(attempt.job, slot);
      return { ...attempt, slot, endedAt };
    });
}

export function timelineChart(placed: readonly Placed[], runStartedAt: number): Html {
  const bars = placed.map(({ job, attempt, state, slot, href, queuedAt, endedAt, startedAt = endedAt }) => ({
    slot,
    href,
    isRestart: attempt > 1,
    queued: queuedAt - runStartedAt,
    started: startedAt - runStartedAt,
    ended: endedAt - runStartedAt,
    colour: stateColours[state],
    title: `${job}, attempt ${attempt}: ${state}. Queued for ${formatDuration(startedAt - queuedAt)}, ran for ${formatDuration(endedAt - startedAt)}.`,
  }));
  const slots = [...new Set(bars.map(({ slot }) => slot))].sort((a, b) => a - b);
  const [from, to] = extent(bars.flatMap(({ queued, ended }) => [queued, ended]));
  const bar = { y: 'slot', title: 'title', href: 'href' };
  return draw('What each slot was doing, over time', {
    width: widths[12],
    height: 28 + Math.min(480, 24 * slots.length),
    marginLeft: 56,
    marginTop: 4,
    marginBottom: 24,
    x: { ...elapsedScale(Math.max(0, from), Math.max(to, from + 1), 12), grid: true, clamp: true },
    y: {
      ...plainAxis,
      type: 'band',
      domain: slots,
      ticks: everyNth(slots, 20),
      tickFormat: (slot) => `slot ${slot}`,
      padding: 0.3,
      round: false,
    },
    marks: [
      Plot.barX(
        bars.filter(({ queued, started }) => started > queued),
        { ...bar, x1: 'queued', x2: 'started', fill: colours.quiet, fillOpacity: 0.25, className: 'queued' },
      ),
      Plot.barX(bars, { ...bar, x1: 'started', x2: 'ended', fill: 'colour', fillOpacity: 0.8, rx: 2 }),
      Plot.dot(
        bars.filter(({ isRestart }) => isRestart),
        {
          ...bar,
          x: 'queued',
          symbol: 'diamond2',
          r: 4,
          fill: colours.text,
          stroke: colours.surface,
          className: 'restart',
        },
      ),
    ],
  });
}
