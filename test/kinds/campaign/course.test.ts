import fc from 'fast-check';
import { conclusionOf, courseOf } from '../../../kinds/campaign/rules/course.js';

const ran = (phase) => ({ phase, hasResult: phase === 'completed' });
const step = (name, facts) => ({ name, needs: [], lacksApproval: false, ...facts });
const statesOf = (steps, phase = 'running') =>
  courseOf(steps, phase).map(({ state, isDue, reason }) =>
    isDue ? 'due' : [state, reason].filter(Boolean).join(': '),
  );

test("a follower starts with its step, and its result counts only once that step's does", () => {
  const chain = (train, rate) => [
    step('test', { needs: ['rate'] }),
    step('rate', { follows: 'train', run: rate && ran(rate) }),
    step('train', { run: train && ran(train) }),
  ];
  expect(statesOf(chain())).toEqual(['waiting: for rate', 'waiting: for train', 'due']);
  expect(statesOf(chain('running'))).toEqual(['waiting: for rate', 'due', 'running']);
  expect(statesOf(chain('running', 'completed'))[0]).toBe('waiting: for rate');
  expect(statesOf(chain('failed', 'completed'))[0]).toBe('skipped: rate followed a step that did not complete');
  expect(statesOf(chain('completed', 'completed'))[0]).toBe('due');
});

test('a planned step waits for its approval, and for the end of a pause', () => {
  const planned = (lacksApproval) => [step('test', { plan: { outcome: 'ready' }, lacksApproval })];
  expect(statesOf([step('test', { lacksApproval: true })])).toEqual(['due']);
  expect(statesOf(planned(true))).toEqual(['waiting: for approval']);
  expect(statesOf(planned(false), 'paused')).toEqual(['waiting: for the campaign to be resumed']);
  expect(conclusionOf(courseOf(planned(true), 'running'), 'running')).toBeUndefined();
  expect(conclusionOf(courseOf(planned(true), 'stopping'), 'stopping')).toEqual({ state: 'stopped' });
});

test('in any graph and any order of endings, just the steps that no failure or false "if" is behind run, each in its turn', () => {
  const written = fc.record({
    needs: fc.array(fc.nat(), { maxLength: 2 }),
    follows: fc.option(fc.nat(), { nil: undefined, freq: 2 }),
    fate: fc.constantFrom('completed', 'completed', 'completed', 'failed', 'skipped'),
  });
  fc.assert(
    fc.property(fc.array(written, { minLength: 1, maxLength: 8 }), fc.infiniteStream(fc.nat()), (drawn, choices) => {
      const steps = drawn.map(({ needs, follows, fate }, at) =>
        step(`${at}`, {
          fate,
          ...(at > 0 && {
            needs: needs.map((n) => `${n % at}`),
            follows: follows === undefined ? undefined : `${follows % at}`,
          }),
        }),
      );
      const isGood = ({ fate, needs, follows }) =>
        fate === 'completed' && [...needs, ...(follows ?? [])].every((name) => isGood(steps[name]));
      let conclusion;
      while (!(conclusion = conclusionOf(courseOf(steps, 'running'), 'running'))) {
        const movable = courseOf(steps, 'running').filter(({ isDue, state }) => isDue || state === 'running');
        const next = steps[movable[choices.next().value % movable.length].name];
        if (next.run) next.run = ran(next.fate);
        else if (next.fate === 'skipped') next.plan = { outcome: 'skipped' };
        else next.run = ran('running');
        for (const name of next.needs) expect(steps[name].run.hasResult && isGood(steps[name])).toBe(true);
        if (next.follows) expect(steps[next.follows].run).toBeDefined();
      }
      expect(steps.filter(isGood).every(({ run }) => run?.hasResult)).toBe(true);
      expect(conclusion.state).toBe(steps.some(({ run }) => run?.phase === 'failed') ? 'failed' : 'completed');
    }),
    { seed: 1, numRuns: 500 },
  );
});
