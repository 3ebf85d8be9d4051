import { expect, test } from '@jest/globals';
import { QueueFull, Refusal } from '../../../activities/backends/backend.js';
import { HtcondorBackend } from '../../../activities/backends/htcondor/backend.js';
import { parseJobAds } from '../../../activities/backends/htcondor/job-ads.js';
import { couldEverRun, explainSubmit } from '../../../activities/backends/htcondor/submit-file.js';
import { CallError } from '../../../activities/backends/scheduler/scheduler.js';
import { Home } from '../../../store/home.js';
import { standIn } from '../../support/programs.js';
import { batchOf, useJobRuns } from '../jobs/support.js';

const newRun = useJobRuns();
const remedy = expect.any(String);

test('no output is no jobs, and half an answer is no answer', () => {
  expect(parseJobAds('')).toEqual([]);
  expect(() => parseJobAds('[{"ClusterId": 1')).toThrow();
});

test.each([
  [
    { JobStatus: 1, LastRejMatchReason: 'no match found ' },
    { state: 'waiting', reason: 'idle in HTCondor (no match found)' },
  ],
  [
    { JobStatus: 1, NumJobStarts: 1, ExitCode: 0 },
    { state: 'waiting', cause: 'preempted' },
  ],
  [{ JobStatus: 3, ExitCode: 0 }, { state: 'running' }],
  [
    { JobStatus: 4, NumJobStarts: 2, ExitCode: 75 },
    { state: 'ended', cause: 'preempted' },
  ],
  [
    { JobStatus: 4, ExitSignal: 9 },
    { state: 'ended', reason: 'HTCondor job 5.2 was killed by signal 9' },
  ],
  [
    { JobStatus: 5, HoldReasonCode: 34, HoldReason: 'over its limit' },
    { cause: 'out-of-memory', remedy },
  ],
  [
    { JobStatus: 5, HoldReasonCode: 26, HoldReason: 'Memory usage too high' },
    { cause: 'out-of-memory', remedy },
  ],
  [
    { JobStatus: 5, HoldReasonCode: 46, HoldReason: 'too long' },
    { cause: 'wall-limit', remedy },
  ],
  [{ JobStatus: 9 }, { state: 'running' }],
])('%j reads as %j', (ad, status) => {
  expect(parseJobAds(JSON.stringify([{ LonghaulBatch: 'b', ClusterId: 5, ProcId: 2, ...ad }]))).toMatchObject([status]);
});

test('a job that is held for its disk has not run out of memory', () => {
  const heldFor = (HoldReasonSubCode) =>
    parseJobAds(JSON.stringify([{ JobStatus: 5, HoldReasonCode: 34, HoldReasonSubCode }]))[0];
  expect(heldFor(102).cause).toBe('out-of-memory');
  expect(heldFor(104).cause).toBeUndefined();
  expect(heldFor(104).remedy).toMatch('request_disk');
});

test.each([
  [{}, 'true 64000', 4096],
  [{ cpus: 8 }, 'true 64000', 16_384],
  [{ gpus: 1 }, '', 8192],
  [{ cpus: 8 }, 'true 1990\ntrue 7000\nfalse 64000', 7000],
  [{ memory: '1GB' }, 'true 64000', 1024],
])('%j, where the machines answer %j, asks for %i MB', async (resources, machines, memory) => {
  const run = newRun({ backend: 'htcondor', resources });
  standIn(run.specDir, 'condor_status', `echo '${machines}'`);
  const environment = standIn(run.specDir, 'condor_submit', '/bin/grep ^request_memory');
  const backend = new HtcondorBackend(run.spec.job.backend, {
    run,
    environment,
    home: new Home(`${run.specDir}/home`),
  });
  expect(await backend.submit(batchOf(run))).toBe(`request_memory = ${memory}`);
});

test('a requirement that a busy machine fails is not held against the pool', () => {
  const needs = (requirements) => couldEverRun(newRun({ backend: { type: 'htcondor', requirements } }).spec.job);
  expect(needs('TARGET.HasAVX2')).toBe('(HasAVX2)');
  expect(needs('Memory > 64000')).toBeUndefined();
});

test.each([
  ["ERROR: Can't find address of local schedd", CallError],
  ['ERROR: Failed to commit job submission into the queue.', CallError],
  ['ERROR: Failed to create proc; Number of submitted jobs would exceed MAX_JOBS_PER_SUBMISSION', QueueFull],
  ['ERROR: Failed to commit job submission into the queue.; ERROR: Jobs must name a project', Refusal],
])('condor_submit saying %j is a %p', (message, kind) => {
  expect(explainSubmit(new CallError(message, true))).toBeInstanceOf(kind);
});
