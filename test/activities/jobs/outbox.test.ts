import { jest } from '@jest/globals';
import { Alarm } from '../../../activities/alarm.js';
import { Outbox } from '../../../activities/jobs/outbox.js';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const launched = () => ({ batch: { createdAt: Date.now() } });
const end = (outbox, task) => outbox.add(Object.assign(task, { verdict: { endedAt: Date.now() } }));

function afterJobOf(ms) {
  const [outbox, task] = [new Outbox(new Alarm()), launched()];
  jest.advanceTimersByTime(ms);
  end(outbox, task);
  outbox.acknowledge(() => true);
  return outbox;
}

test('after a long job a launch does not wait, and an ending is news at once', async () => {
  const [outbox, task] = [afterJobOf(2000), launched()];
  await outbox.linger([task]);
  end(outbox, task);
  expect([outbox.hasNews, outbox.contents]).toEqual([true, [task]]);
});

test("an ending that a launch waited for is news all the same, later, in case the launch's answer was lost", async () => {
  const [outbox, task] = [afterJobOf(10), launched()];
  const lingering = outbox.linger([task]);
  end(outbox, task);
  await lingering;
  expect(outbox.hasNews).toBe(false);
  jest.advanceTimersByTime(2000);
  expect(outbox.hasNews).toBe(true);
});

test('a job that outlasts the wait is news as soon as it ends', async () => {
  const [outbox, task] = [afterJobOf(10), launched()];
  await Promise.all([outbox.linger([task]), jest.advanceTimersByTimeAsync(200)]);
  end(outbox, task);
  expect(outbox.hasNews).toBe(true);
});
