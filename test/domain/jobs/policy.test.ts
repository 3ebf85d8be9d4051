import { deservesAnotherAttempt } from '../../../domain/jobs/policy.js';

/** `lost!` made no progress, and `failed+` has been reopened. */
const endingsOf = (written) =>
  written
    .split(' ')
    .map((word) => ({ outcome: word.replace(/[!+]/, ''), stalled: word.includes('!'), reopened: word.includes('+') }));

test.each([
  ['succeeded', { retries: 9 }, false],
  ['cancelled', { retries: 9 }, false],
  ['refused', { retries: 9 }, false],
  ['failed', { retries: 0 }, false],
  ['timed-out', { retries: 1 }, true],
  ['lost failed', { retries: 1 }, false],
  ['unstarted unstarted', { retries: 0 }, true],
  ['unstarted unstarted unstarted', { retries: 9 }, false],
  ['unstarted failed', { retries: 1 }, true],
  ['interrupted', { retries: 0 }, false],
  ['interrupted lost', { retries: 0, maxRestarts: 2 }, true],
  ['interrupted lost interrupted', { retries: 9, maxRestarts: 2 }, false],
  ['interrupted interrupted failed', { retries: 1, maxRestarts: 2 }, true],
  ['lost! lost! lost lost!', { retries: 0, maxRestarts: 9 }, true],
  ['lost lost! lost! lost!', { retries: 0, maxRestarts: 9 }, false],
  ['succeeded+', { retries: 0 }, true],
  ['failed failed+ failed', { retries: 1 }, true],
])('after %s under %j, another attempt: %s', (written, policy, expected) => {
  expect(deservesAnotherAttempt(endingsOf(written), policy)).toBe(expected);
});

test('an attempt that was withdrawn costs nothing, and one that has a successor is followed whatever the policy now says', () => {
  const withdrawn = { outcome: 'unstarted', withdrawn: true };
  expect(deservesAnotherAttempt(Array(5).fill(withdrawn), { retries: 0 })).toBe(true);
  expect(deservesAnotherAttempt([...Array(5).fill(withdrawn), { outcome: 'unstarted' }], { retries: 0 })).toBe(true);
  expect(deservesAnotherAttempt([withdrawn, { outcome: 'failed' }], { retries: 0 })).toBe(false);
  expect(deservesAnotherAttempt([{ outcome: 'failed', isFollowed: true }], { retries: 0 })).toBe(true);
});
