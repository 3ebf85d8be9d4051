import * as Plot from '@observablehq/plot';
import { colours, draw, widths, type Legend, type Tone } from '../../charts/plot.js';
import { elapsedScale, everyNth, extent, plainAxis } from '../../charts/scales.js';
import { formatDuration } from '../../format.js';
import type { Html } from '../../html.js';
import type { Clock } from '../../run-clock.js';
import type { Placed } from '../slots.js';

const tones: Record<Placed['state'], Tone> = {
  waiting: 'quiet',
  running: 'accent',
  ended: 'accent',
  succeeded: 'good',
  pruned: 'warn',
  interrupted: 'other',
  cancelled: 'quiet',
  unstarted: 'quiet',
  failed: 'bad',
  'timed-out': 'bad',
  lost: 'bad',
  refused: 'bad',
};

/** Names only what the chart holds. */
export function timelineLegend(placed: readonly Placed[]): Legend {
  const states = Object.entries(tones).filter(
    ([name]) => name !== 'waiting' && placed.some(({ state }) => state === name),
  );
  return {
    ...(placed.some(({ queuedAt, endedAt, startedAt = endedAt }) => startedAt > queuedAt) && { queued: 'quiet faint' }),
    ...Object.fromEntries(states),
    ...(placed.some(({ attempt }) => attempt > 1) && { restart: 'diamond' }),
  };
}

/** The inset leaves a sliver to see and click of a job that failed at once. */
const outlined = { insetLeft: -3, rx: 2, stroke: colours.surface, strokeWidth: 1 };

/** Something that happened to the whole run. */
export interface Moment {
  at: number;
  label: string;
  title: string;
}

export function timelineChart(placed: readonly Placed[], clock: Clock, moments: readonly Moment[] = []): Html {
  const rules = moments.map((moment) => ({ ...moment, at: clock(moment.at) }));
  const marginTop = rules.length > 0 ? 20 : 4;
  const bars = placed.map(({ job, attempt, state, slot, href, queuedAt, endedAt, startedAt = endedAt }) => ({
    slot,
    href,
    isRestart: attempt > 1,
    hasRun: state !== 'waiting',
    queued: clock(queuedAt),
    started: clock(startedAt),
    ended: clock(endedAt),
    colour: colours[tones[state]],
    opacity: state === 'pruned' ? 0.55 : 0.85,
    title: `${job}, attempt ${attempt}: ${state}. Queued for ${formatDuration(startedAt - queuedAt)}, ran for ${formatDuration(endedAt - startedAt)}.`,
  }));
  const slots = [...new Set(bars.map(({ slot }) => slot))].sort((a, b) => a - b);
  const [from, to] = extent([...bars.flatMap(({ queued, ended }) => [queued, ended]), ...rules.map(({ at }) => at)]);
  // The briefest are drawn last, so that their neighbours do not cover them.
  const runs = bars.filter(({ hasRun }) => hasRun).sort((a, b) => b.ended - b.started - (a.ended - a.started));
  const bar = { y: 'slot', title: 'title', href: 'href' };
  return draw('What each slot was doing, over time', widths[12], (width) => ({
    height: 24 + marginTop + Math.min(480, 24 * slots.length),
    marginLeft: 56,
    marginTop,
    x: { ...elapsedScale(Math.max(0, from), Math.max(to, from + 1), width / 100), grid: true, clamp: true },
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
        { ...bar, x1: 'queued', x2: 'started', fill: colours.quiet, fillOpacity: 0.3, className: 'queued' },
      ),
      Plot.barX(runs, { ...bar, ...outlined, x1: 'started', x2: 'ended', fill: 'colour', fillOpacity: 'opacity' }),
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
      Plot.ruleX(rules, { x: 'at', title: 'title', stroke: colours.other, strokeWidth: 2, className: 'amended' }),
      Plot.text(rules, { x: 'at', text: 'label', frameAnchor: 'top', dy: -16, fill: colours.other }),
    ],
  }));
}
