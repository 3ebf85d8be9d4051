import fc from 'fast-check';
import { runClock } from '../../dashboard/run-clock.js';
import { timelineChart, timelineLegend } from '../../dashboard/sweep/charts/timeline.js';
import { placeInSlots } from '../../dashboard/sweep/slots.js';

const attempt = (job, number, queuedAt, endedAt) => ({ job, attempt: number, state: 'succeeded', queuedAt, endedAt });

test('a restart takes the slot that its job had, if that is free', () => {
  const jobs = [[attempt('a', 1, 0, 3)], [attempt('b', 1, 1, 4), attempt('b', 2, 5, undefined)]];
  const placed = placeInSlots(
    jobs.map((attempts) => ({ attempts })),
    9,
  );
  expect(placed.map(({ job, slot, endedAt }) => [job, slot, endedAt])).toEqual([
    ['a', 1, 3],
    ['b', 2, 4],
    ['b', 2, 9],
  ]);
});

test('a pruned job is told from a cancelled one, and the legend names only what is drawn', () => {
  const cancelled = (job) => [{ ...attempt(job, 1, 0, 3), startedAt: 0, state: 'cancelled' }];
  const placed = placeInSlots([{ attempts: cancelled('a'), isPruned: true }, { attempts: cancelled('b') }], 9);
  expect(timelineLegend(placed)).toEqual({ pruned: 'warn', cancelled: 'quiet' });
});

test('a job that failed at once can be seen among long ones', () => {
  const brief = { ...attempt('a', 1, 0, 0), startedAt: 0, state: 'failed' };
  const long = { ...attempt('b', 1, 0, 1e7), startedAt: 0 };
  const { markup } = timelineChart(placeInSlots([{ attempts: [brief, long] }], 1e7), (moment) => moment);
  const last = markup.match(/<rect[^>]*>/g).at(-1);
  expect(last).toContain('var(--bad)');
  expect(Number(/ width="(.*?)"/.exec(last)[1])).toBeGreaterThan(2);
});

test('no two jobs share a slot at once, and there are only as many slots as there were jobs at once', () => {
  const spans = fc.array(fc.tuple(fc.nat(50), fc.integer({ min: 1, max: 20 })), { minLength: 1, maxLength: 40 });
  const holds = (spans) => {
    const jobs = spans.map(([start, length], index) => ({
      attempts: [attempt(`j${index}`, 1, start, start + length)],
    }));
    const placed = placeInSlots(jobs, 100);
    const crowds = placed.map(({ queuedAt: now }) => placed.filter((job) => job.queuedAt <= now && now < job.endedAt));
    for (const crowd of crowds) expect(new Set(crowd.map(({ slot }) => slot)).size).toBe(crowd.length);
    expect(Math.max(...placed.map(({ slot }) => slot))).toBe(Math.max(...crowds.map(({ length }) => length)));
  };
  fc.assert(fc.property(spans, holds), { seed: 1 });
});

test("a run's clock stands still from its end to a retry, and goes on through a pause", () => {
  const at = (minutes) => new Date(60_000 * minutes).toISOString();
  const events = [
    { type: 'end', state: 'failed', at: at(2) },
    { type: 'retry', at: at(12) },
    { type: 'pause', at: at(13) },
    { type: 'resume', at: at(14) },
  ];
  const clock = runClock({ record: { createdAt: at(0) }, journal: { events: () => events } });
  expect([1, 5, 12, 15].map((minutes) => clock(60_000 * minutes) / 60_000)).toEqual([1, 2, 2, 5]);
});
