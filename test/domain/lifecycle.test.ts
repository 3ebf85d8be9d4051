import fc from 'fast-check';
import { controlsAfter, hasEnded, nextPhase, roundOf } from '../../domain/lifecycle.js';
import { check } from '../support/values.js';

const types = ['pause', 'resume', 'stop', 'cancel', 'extend', 'retry', 'add', 'concurrency'];
const end = (state) => ({ type: 'end', state });
const phaseAfter = (...events) =>
  controlsAfter(events.map((event) => (typeof event === 'string' ? { type: event } : event))).phase;

test.each([
  ['running', 'paused - stopping cancelling running running running running'],
  ['paused', '- running stopping cancelling paused paused paused paused'],
  ['stopping', '- running - cancelling - - - -'],
  ['cancelling', '- - - - - - - -'],
  ...['completed', 'failed', 'stopped', 'cancelled'].map((phase) => [
    phase,
    `- - - - running running running ${phase}`,
  ]),
])('from %s', (phase, expected) => {
  expect(types.map((type) => nextPhase(phase, { type }) ?? '-').join(' ')).toBe(expected);
});

test('a run that is being cancelled ends as cancelled, and one that has ended does not end again', () => {
  expect(phaseAfter('cancel', end('completed'))).toBe('cancelled');
  expect(phaseAfter(end('failed'), end('completed'))).toBe('failed');
});

test('only an end ends a run, and any run that has not ended can be brought to one', () => {
  check(fc.array(fc.constantFrom(...types)), (events) => {
    expect(hasEnded(phaseAfter(...events))).toBe(false);
    expect(phaseAfter(...events, 'cancel', end('stopped'))).toBe('cancelled');
  });
});

test('a reason lasts as long as its phase, and the plan moves only with the work to do', () => {
  const events = [{ type: 'pause', reason: 'why' }, { type: 'retry', units: ['a'], attempts: [] }, { type: 'resume' }];
  expect(controlsAfter(events.slice(0, 2))).toEqual({ phase: 'paused', reason: 'why', revision: 2, plan: 2 });
  expect(controlsAfter(events)).toEqual({ phase: 'running', revision: 3, plan: 2 });
  expect(['a', 'b'].map((unit) => roundOf(events, unit))).toEqual([2, 1]);
});
