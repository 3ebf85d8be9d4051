import fc from 'fast-check';
import { shareUsed, unitsThatFit } from '../../domain/budget.js';
import { gpusOf } from '../../domain/jobs/gpus.js';
import { parseSpec } from '../../domain/spec/index.js';

const hour = 3_600_000;
const unit = (hours, { gpus = 0, gotFar = true, span = hours } = {}) => ({
  jobHours: hours,
  gpuHours: gpus * hours,
  from: 0,
  to: span * hour,
  gotFar,
});
const fit = (budget, { ended = [], live = [], now = 0, wanted = 100, running = live.length, reserve }) =>
  unitsThatFit({ budget, startedAt: 0, now: now * hour, ended, live }, { wanted, running, reserve });

test.each([
  ['with nothing known, all that are wanted start', { jobHours: 10 }, {}, 100],
  ['those that fit, at what earlier ones cost', { jobHours: 10 }, { ended: [unit(2), unit(2)] }, 3],
  ['a running one will cost as much as the others', { jobHours: 10 }, { ended: [unit(2)], live: [unit(0.1)] }, 3],
  ['and so will a queued one', { jobHours: 10 }, { ended: [unit(2)], running: 2 }, 2],
  [
    'a crash does not make the next look cheap',
    { jobHours: 7 },
    { ended: [unit(4), unit(0.01, { gotFar: false })] },
    0,
  ],
  ['one that outlasts the others raises the estimate', { jobHours: 9 }, { ended: [unit(1)], live: [unit(5)] }, 1],
  ['GPU hours count each GPU', { gpuHours: 20, jobHours: 100 }, { ended: [unit(2, { gpus: 4 })] }, 1],
  ['none starts that would end past the deadline', { seconds: 5 * 3600 }, { ended: [unit(2)], now: 3.5 }, 0],
  ['jobs side by side take no longer for it', { seconds: 5 * 3600 }, { ended: [unit(20, { span: 1 })], now: 3.5 }, 100],
  ['room is kept to confirm the winner', { jobHours: 10 }, { ended: Array(4).fill(unit(1)), reserve: 4 }, 2],
])('%s', (_, budget, state, expected) => expect(fit(budget, state)).toBe(expected));

test('trials of one cost fill a budget to within one of them, and never pass it', () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 1, max: 8 }),
    fc.integer({ min: 72, max: 300 }),
    (cost, slots, jobHours) => {
      const ended = [];
      for (let count; (count = fit({ jobHours }, { ended, wanted: slots })) > 0;)
        ended.push(...Array(count).fill(unit(cost)));
      expect(ended.length).toBe(Math.floor(jobHours / cost));
      expect(shareUsed({ budget: { jobHours }, startedAt: 0, now: 0, ended, live: [] })).toBeLessThanOrEqual(1);
    },
  );
  fc.assert(property, { seed: 1 });
});

const limitsOf = (budget, more = '') =>
  parseSpec(`kind: eval\nmodels: m\ncommand: x\nbudget: ${budget}\n${more}`, 'spec.yaml').spec.limits;

test('a budget is a time from the start, or any of its limits', () => {
  expect(limitsOf('4h')).toEqual({ seconds: 14_400 });
  expect(limitsOf('{gpu_hours: 0.5, job_hours: 300}', 'resources: {gpus: 1}')).toEqual({
    gpuHours: 0.5,
    jobHours: 300,
  });
  expect(limitsOf('{until: 2027-01-15T09:00}').until).toBe(new Date(2027, 0, 15, 9).toISOString());
  expect(limitsOf('{until: 2027-01-15 09:00:00+01:00}').until).toBe('2027-01-15T08:00:00.000Z');
});

test.each([
  ['200', 'has no unit'],
  ['{gpu_hours: 5}', 'no job asks for a GPU'],
  ['{job_hours: 0}', 'must be above zero'],
  ['{until: 2027-02-30}', 'is not a time'],
  ['{until: friday}', 'is not a time'],
])('the budget %s is refused', (budget, cause) => expect(() => limitsOf(budget)).toThrow(cause));

test.each([
  [{ gpus: 0.5 }, [], 0.5],
  [{ gpus: 4, nodes: 2 }, [], 8],
  [{ nodes: 2 }, ['--gpus-per-node=a100:4'], 8],
  [{ nodes: 2 }, ['--gpus=6'], 6],
  [{}, ['--gres=tmp:10,gpu:v100:2'], 2],
  [{ nodes: 2 }, ['--ntasks-per-node=4', '--gpus-per-task=1'], 8],
  [{}, ['--ntasks=3', '--gpus-per-task=2'], 6],
])('a Slurm job with %j and %j holds %d GPUs', (resources, options, gpus) =>
  expect(gpusOf({ backend: { type: 'slurm', options }, resources })).toBe(gpus),
);
