import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { until } from '../support/until.js';
import { backendContract } from './contract/backend.js';
import { schedulerContract } from './contract/scheduler.js';
import { labUser, useClusterLab } from './support/cluster-lab.js';
import { kubectl, kubernetes } from './support/clusters.js';

const lab = useClusterLab(kubernetes);
const apply = (kind, metadata, spec) => kubectl(['apply', '-f', '-'], { apiVersion: 'v1', kind, metadata, spec });

beforeAll(async () => {
  const gpus = { status: { capacity: { 'nvidia.com/gpu': '4' }, allocatable: { 'nvidia.com/gpu': '4' } } };
  await kubectl(['patch', 'node', 'localhost', '--subresource=status', '-p', JSON.stringify(gpus)]);
  await apply('Namespace', { name: 'cramped' });
  await apply('ResourceQuota', { name: 'few', namespace: 'cramped' }, { hard: { pods: '5' } });
  await apply('Namespace', { name: 'single' });
  await apply('ResourceQuota', { name: 'one', namespace: 'single' }, { hard: { 'count/jobs.batch': '1' } });
  for (const namespace of ['cramped', 'single'])
    await kubectl(['wait', '-n', namespace, '--for=create', 'serviceaccount/default', '--timeout=2m']);
});

backendContract(lab);
schedulerContract(lab);

test.each([
  [
    { image: 'absent', pod: { containers: [{ imagePullPolicy: 'Never' }] } },
    /image cannot be pulled \(ErrImageNeverPull.* Check backend.image/,
  ],
  [{ namespace: 'nope' }, /namespaces "nope" not found\. Set backend.namespace/],
  [{ context: 'nope' }, /no usable kubeconfig \(.*nope.*\)\. Set KUBECONFIG/],
  [{ volume: { claim: 'nope' } }, /persistentvolumeclaim "nope" not found.* Correct backend.pod or backend.volume/],
  [{ pod: { serviceAccountName: 'nope' } }, /serviceaccount "nope" not found\. Correct backend.pod/],
  [{ pod: { nodeSelecter: {} } }, /unknown field .*nodeSelecter.* Correct backend.pod/],
])('%j fails with Kubernetes’ reason and a remedy', async (backend, reason) => {
  const project = lab.project({ kind: 'job', command: ['true'], backend });
  expect(await lab.finish(project)).toMatchObject({ state: 'failed', reason: expect.stringMatching(reason) });
  expect(await lab.leftOf(project)).toEqual([]);
});

test('with no kubeconfig, no server is called', async () => {
  const project = lab.project({ kind: 'job', command: ['true'] });
  const { reason } = await lab.finish(project, { env: { KUBECONFIG: join(lab.dir, 'missing') } });
  expect(reason).toMatch(/no usable kubeconfig .* Set KUBECONFIG/);
  expect(lab.calls(/^kubectl (?!config view)/)).toEqual([]);
});

test('a job that runs out of memory says so, and its retry asks for more', async () => {
  const command = ['dd', 'if=/dev/zero', 'of=/dev/null', 'bs=100M', 'count=1'];
  const project = lab.project({ kind: 'job', command, resources: { memory: '40MB' }, grow_memory: 8, retries: 1 });
  expect(await lab.finish(project)).toMatchObject({ state: 'completed', steps: [{ attempts: 2 }] });
  expect(project.record('jobs/job/attempt-1.json').reason).toMatch(/ran out of memory \(OOMKilled\)/);
});

test('a pod has a user name, and more than 64 MB of shared memory', async () => {
  const command = ['sh', '-c', '[ -n "$USER" ] && dd if=/dev/zero of=/dev/shm/batch bs=1M count=80'];
  expect(await lab.finish(lab.project({ kind: 'job', command }))).toMatchObject({ state: 'completed' });
});

test("a pod on a claim writes files as the user, and gets none of the shell's variables", async () => {
  const command = ['sh', '-c', 'echo "[$TOKEN]" >"$LONGHAUL_OUT/file"'];
  const name = `claim-${process.pid}`;
  const project = lab.project({ kind: 'job', command, backend: { volume: { claim: name, mount_path: lab.dir } } });
  const [common, size] = [{ accessModes: ['ReadWriteMany'], storageClassName: '' }, { storage: '1Gi' }];
  await apply('PersistentVolume', { name }, { ...common, capacity: size, hostPath: { path: lab.dir } });
  await apply('PersistentVolumeClaim', { name }, { ...common, volumeName: name, resources: { requests: size } });

  expect(await lab.finish(project, { env: { TOKEN: 'hunter2' } })).toMatchObject({ state: 'completed' });
  expect(project.read('jobs/job/out/file')).toBe('[]\n');
  expect(statSync(join(project.runDir, 'jobs/job/out/file'))).toMatchObject(labUser);
});

test("a run waits for a quota of Jobs, and keeps to its namespace when the user's context changes", async () => {
  const KUBECONFIG = join(lab.dir, 'kubeconfig');
  writeFileSync(KUBECONFIG, readFileSync(process.env.KUBECONFIG));
  const useNamespace = (name) =>
    kubectl(['--kubeconfig', KUBECONFIG, 'config', 'set-context', 'lab', `--namespace=${name}`]);
  await useNamespace('single');
  await until('the quota counts', async () => /: 0\/1/.test(await kubectl(['get', 'quota', '-n', 'single'])));
  const [first, second] = [1, 2].map(() =>
    lab.project((ledger) => ({ kind: 'job', command: ledger.command('job', { gated: true }) })),
  );
  await lab.start(first, { env: { KUBECONFIG } });
  await first.ledger.untilStarted(1);
  await lab.start(second, { env: { KUBECONFIG } });
  await lab.untilStatus(second, /job waits: .*exceeded quota/);
  await useNamespace('default');
  await lab.kill('worker');

  for (const project of [first, second]) {
    project.ledger.open();
    expect(await lab.wait(project)).toMatchObject({ state: 'completed', steps: [{ attempts: 1 }] });
  }
  expect(lab.calls(/--namespace=default/)).toEqual([]);
});
