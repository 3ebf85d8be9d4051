import { expect, test } from '@jest/globals';
import { QueueFull, Refusal } from '../../../activities/backends/backend.js';
import { jobManifest } from '../../../activities/backends/kubernetes/manifest.js';
import { hasIndex, parseQuantity } from '../../../activities/backends/kubernetes/objects.js';
import { podStatus } from '../../../activities/backends/kubernetes/pod-status.js';
import { explainCreate } from '../../../activities/backends/kubernetes/refusals.js';
import { CallError } from '../../../activities/backends/scheduler/scheduler.js';
import { batchOf, useJobRuns } from '../jobs/support.js';

const newRun = useJobRuns();
const podOf = (run) => jobManifest(run, batchOf(run), false).spec.template;
const spec = { containers: [{ resources: { requests: { 'nvidia.com/gpu': '2' } } }] };
const statusOf = (status, surroundings) =>
  podStatus(
    { metadata: { name: 'p' }, spec, status: { startTime: new Date(0).toISOString(), ...status } },
    { now: 0, ...surroundings },
  );

test("the user's pod is merged in, but cannot make a job run twice or run something else", () => {
  const pod = {
    metadata: { labels: { team: 'ml' } },
    restartPolicy: 'Always',
    volumes: [{ name: 'shm', emptyDir: {} }],
    containers: [{ command: ['other'], volumeMounts: [{ name: 'shm', mountPath: '/dev/shm' }] }],
  };
  const backend = { type: 'kubernetes', image: 'i', volume: { host_path: '/data' }, pod };
  expect(podOf(newRun({ backend, resources: { cpus: 2, gpus: 1, memory: '1GB' } }))).toMatchObject({
    metadata: { labels: { team: 'ml', 'longhaul/batch': 'lh-batch' } },
    spec: {
      restartPolicy: 'Never',
      volumes: [{ hostPath: { path: '/data' } }, { name: 'shm' }],
      containers: [
        {
          command: expect.arrayContaining(['/bin/sh']),
          volumeMounts: [{ mountPath: '/data' }, { mountPath: '/dev/shm' }],
          resources: { requests: { cpu: '2' }, limits: { memory: '1024Mi', 'nvidia.com/gpu': '1' } },
        },
      ],
    },
  });
});

test("a sweep's image_uri is the default image, and with none the job is refused", () => {
  const sweep = newRun({
    kind: 'sweep',
    method: 'grid',
    parameters: { n: { value: 1 } },
    image_uri: 'ml:1',
    backend: 'kubernetes',
  });
  const batch = { ...batchOf(sweep), settings: sweep.spec.jobs[0] };
  expect(jobManifest(sweep, batch, false).spec.template.spec.containers[0].image).toBe('ml:1');
  expect(() => podOf(newRun({ backend: 'kubernetes' }))).toThrow(/needs an image/);
});

test.each([
  [{ conditions: [{ type: 'DisruptionTarget', status: 'True', reason: 'PreemptionByScheduler' }] }, 'preempted'],
  [{ conditions: [{ type: 'DisruptionTarget', status: 'True', reason: 'DeletionByTaintManager' }] }, 'node-failure'],
  [{ reason: 'Evicted', message: 'The node was low on resource: ephemeral-storage' }, 'preempted'],
  [{ reason: 'DeadlineExceeded' }, 'wall-limit'],
  [{ reason: 'OutOfcpu' }, undefined],
])('a pod that failed with %j has the cause %s', (status, cause) => {
  expect(statusOf({ phase: 'Failed', ...status })).toMatchObject({ state: 'ended', cause });
});

test.each([
  ['i/o timeout', 4, 1000, false],
  ['i/o timeout', 1, 600_000, false],
  ['i/o timeout', 4, 100_000, true],
  ['ml:typo: not found', 1, 1000, true],
])('a pull that has failed with %j %i times in %i ms: given up is %s', (message, count, now, isHopeless) => {
  const containerStatuses = [{ name: 'job', state: { waiting: { reason: 'ErrImagePull', message } } }];
  const warnings = [
    { reason: 'Failed', message: `Failed to pull image "ml": ${message}`, count },
    { reason: 'Failed', message: 'Error: ErrImagePull', count },
    { reason: 'Failed', message: 'Error: ImagePullBackOff', count: 9 },
  ];
  const { reason, remedy } = statusOf({ phase: 'Pending', containerStatuses }, { now, warnings });
  expect([reason, remedy !== undefined]).toEqual([`the image cannot be pulled (ErrImagePull: ${message})`, isHopeless]);
});

test('an unschedulable pod is given up only if it is known that no node could hold it', () => {
  const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: 'Insufficient' }];
  const node = (gpus) => ({ metadata: {}, status: { allocatable: { 'nvidia.com/gpu': gpus } } });
  const isGivenUp = (nodes) => statusOf({ phase: 'Pending', conditions }, { nodes }).remedy !== undefined;
  expect([undefined, [], [node('1'), node('2')], [node('1')]].map(isGivenUp)).toEqual([false, false, false, true]);
});

const quota = (requested) => `(Forbidden): exceeded quota: q, requested: cpu=${requested}, used: cpu=4, limited: cpu=4`;
test.each([
  [quota('500m'), QueueFull],
  [quota('8'), Refusal],
  ['Error from server (Forbidden): jobs.batch is forbidden: User "u" cannot create', Refusal],
  ['error: You must be logged in to the server (Unauthorized)', CallError],
  ['Error from server (InternalError): failed calling webhook', CallError],
])('kubectl saying %j is a %p', (message, kind) => {
  expect(explainCreate(new CallError(message, true))).toBeInstanceOf(kind);
});

test('quantities and lists of indexes are read in every form', () => {
  expect(['500m', '2', '1k', '16Gi', '1e3'].map(parseQuantity)).toEqual([0.5, 2, 1000, 2 ** 34, 1000]);
  expect([0, 1, 2, 3, 7].filter((index) => hasIndex('1-2,7,', index))).toEqual([1, 2, 7]);
});
