import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseJobAds } from '../../../activities/backends/htcondor/job-ads.js';
import { hasIndex, parseQuantity } from '../../../activities/backends/kubernetes/objects.js';
import { parseSacct, parseSqueue } from '../../../activities/backends/slurm/squeue.js';
import { anyText, check } from '../../support/values.js';

const ended = ['COMPLETED', 'FAILED', 'CANCELLED', 'TIMEOUT', 'OUT_OF_MEMORY', 'NODE_FAIL', 'PREEMPTED'];
const state = fc.oneof(fc.constantFrom(...ended, 'PENDING', 'RUNNING'), fc.stringMatching(/^X[A-Z_]+$/));
const row = fc.record({ job: fc.nat(), task: fc.option(fc.nat()), state, reason: anyText, stranger: anyText });

test("squeue's rows are read among other jobs of any name, and only a known final state is an ending", () => {
  check(fc.array(row), (rows) => {
    const lines = rows.flatMap(({ job, task, state, reason, stranger }) => [
      `${stranger}|1|N/A|FAILED|0|main|1|None|`,
      `lh-run-a|${job}|${task ?? 'N/A'}|${state}|0|main|1|${reason}|`,
    ]);
    expect(
      parseSqueue(lines.join('\n'), 'lh-run-').map(({ id, task, state }) => [id, task, state === 'ended']),
    ).toEqual(
      rows.map(({ job, task, state }) => [
        task === null ? `${job}` : `${job}_${task}`,
        task ?? 0,
        ended.includes(state),
      ]),
    );
  });
});

test('noise from squeue or sacct tells of no job', () => {
  check(anyText, (noise) => {
    expect(parseSqueue(noise, 'lh-run-')).toEqual([]);
    expect(parseSacct(noise).size).toBe(0);
  });
});

test("HTCondor's job has ended only in status 4, and an answer that is cut short is an error", () => {
  const ad = fc.record({ ClusterId: fc.nat(), ProcId: fc.nat(), JobStatus: fc.nat(10), HoldReason: anyText });
  check(fc.array(ad, { minLength: 1 }), fc.nat(), (ads, cut) => {
    const output = JSON.stringify(ads);
    expect(parseJobAds(output).map(({ id, state }) => [id, state === 'ended'])).toEqual(
      ads.map(({ ClusterId, ProcId, JobStatus }) => [`${ClusterId}.${ProcId}`, JobStatus === 4]),
    );
    expect(() => parseJobAds(output.slice(0, 1 + (cut % (output.length - 1))))).toThrow();
  });
});

test("a Job's list of indexes has those that it was made from, and no others", () => {
  check(fc.uniqueArray(fc.nat(30)), (indexes) => {
    const all = Array.from({ length: 32 }, (_, index) => index);
    const has = (index) => indexes.includes(index);
    const lastOfRange = (first) => all.find((index) => index >= first && !has(index + 1));
    const ranges = all
      .filter((index) => has(index) && !has(index - 1))
      .map((first) => (lastOfRange(first) === first ? first : `${first}-${lastOfRange(first)}`));
    expect(all.filter((index) => hasIndex(ranges.join(), index))).toEqual(all.filter(has));
  });
});

test('a quantity is its number times its suffix', () => {
  const factors = { '': 1, m: 1e-3, k: 1e3, M: 1e6, G: 1e9, E: 1e18, e3: 1e3, Ki: 2 ** 10, Mi: 2 ** 20, Ti: 2 ** 40 };
  check(fc.integer({ min: 1, max: 1e6 }), fc.constantFrom(...Object.keys(factors)), (hundredths, suffix) => {
    const amount = hundredths / 100;
    expect(parseQuantity(`${amount}${suffix}`) / factors[suffix] / amount).toBeCloseTo(1, 9);
  });
});
