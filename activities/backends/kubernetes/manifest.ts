import type { Environment } from '../../../domain/jobs/environment.js';
import { expandCommand, expandWord } from '../../../domain/jobs/macros.js';
import type { Json, JsonMap, KubernetesSettings } from '../../../domain/spec/backend.js';
import type { JobSettings } from '../../../domain/spec/job-settings.js';
import type { RunFolder } from '../../../store/run-folder.js';
import { Refusal, type Batch } from '../backend.js';
import { stub, stubArguments } from '../scheduler/stub.js';
import { storage } from './volumes.js';

export const runLabel = 'longhaul/run';
export const batchLabel = 'longhaul/batch';
export const containerName = 'job';

/** An indexed Job in which no pod is ever run again, and one pod's failure leaves the others alone. */
export function jobManifest(run: RunFolder, batch: Batch<KubernetesSettings>, hasSecret: boolean): JsonMap {
  const { name, attempts, settings } = batch;
  const labels = { [runLabel]: run.id, [batchLabel]: name };
  const { metadata = {}, spec = {}, ...fields } = settings.backend.pod;
  const { containers = [], ...userPod } = merge(fields, spec) as JsonMap;
  const [userContainer = {}, ...sidecars] = [containers].flat();
  const { volumes, volumeMounts } = storage(run, settings.backend.volume, hasSharedMemory(userPod, userContainer));
  const [uid, gid] = [process.getuid?.() ?? 0, process.getgid?.() ?? 0];

  const container: JsonMap = {
    image: imageOf(run, settings.backend, userContainer),
    env: [
      { name: 'LONGHAUL_POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
      // The image has no name for the uid, and PyTorch fails without one.
      { name: 'USER', value: process.env.USER || `user${uid}` },
    ],
    ...(hasSecret && { envFrom: [{ secretRef: { name } }] }),
    resources: resourcesOf(settings),
    volumeMounts,
  };
  const task = ['$(JOB_COMPLETION_INDEX)', '$(LONGHAUL_POD)'];
  const command = ['/bin/sh', '-c', stub, 'longhaul', ...stubArguments(run, batch), ...task];
  const pod = {
    terminationGracePeriodSeconds: Math.ceil(settings.grace) + 5,
    securityContext: { runAsUser: uid, runAsGroup: gid },
    volumes,
    containers: [{ ...(merge(container, userContainer) as JsonMap), name: containerName, command }, ...sidecars],
  };
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: merge(metadata, { name, labels }),
    spec: {
      completionMode: 'Indexed',
      completions: attempts.length,
      parallelism: attempts.length,
      backoffLimitPerIndex: 0,
      template: {
        metadata: merge(metadata, { labels }),
        spec: merge(merge(pod, userPod), { restartPolicy: 'Never' }),
      },
    },
  };
}

/** A pod inherits nothing, so the variables that `${envvar:X}` names travel in a Secret. */
export function secretManifest(run: RunFolder, { name, settings }: Batch, shell: Environment): JsonMap | undefined {
  const data = namedVariables(settings).flatMap((variable): [string, string][] =>
    shell[variable] === undefined ? [] : [[variable, Buffer.from(shell[variable]).toString('base64')]],
  );
  if (data.length === 0) return undefined;
  const metadata = { name, labels: { [runLabel]: run.id, [batchLabel]: name } };
  return { apiVersion: 'v1', kind: 'Secret', metadata, data: Object.fromEntries(data) };
}

function namedVariables({ command, env, cwd = '' }: JobSettings): string[] {
  const values = { params: {}, named: {} };
  const words = [
    ...expandCommand(command, values),
    ...[cwd, ...Object.values(env)].map((value) => expandWord(value, values)),
  ];
  return words.flat().flatMap((part) => (typeof part === 'object' && 'variable' in part ? part.variable : []));
}

function imageOf({ spec }: RunFolder, backend: KubernetesSettings, container: Json): Json {
  const image = backend.image ?? (isJsonMap(container) ? container.image : undefined) ?? spec.image;
  if (image === undefined) throw new Refusal('A pod needs an image', 'Write backend: {type: kubernetes, image: NAME}.');
  return image;
}

function hasSharedMemory({ hostIPC }: JsonMap, container: Json): boolean {
  const mounts = isJsonMap(container) ? [container.volumeMounts].flat() : [];
  const paths = mounts.map((mount) => (isJsonMap(mount) ? mount.mountPath : undefined));
  return hostIPC === true || paths.includes('/dev/shm') || paths.includes('/dev/shm/');
}

function resourcesOf({ resources: { cpus, memory, gpus }, backend }: Batch<KubernetesSettings>['settings']): JsonMap {
  const limits = {
    ...(memory && { memory: `${memory}Mi` }),
    ...(gpus && { [backend.gpu_resource]: String(Math.ceil(gpus)) }),
  };
  return { requests: { ...(cpus && { cpu: String(cpus) }), ...limits }, limits };
}

/** Maps are merged and lists are joined. Otherwise the second wins. */
function merge(first: Json | undefined, second: Json): Json {
  if (Array.isArray(first) && Array.isArray(second)) return [...first, ...second];
  if (!isJsonMap(first) || !isJsonMap(second)) return second;
  return {
    ...first,
    ...Object.fromEntries(Object.entries(second).map(([key, value]) => [key, merge(first[key], value)])),
  };
}

function isJsonMap(value: Json | undefined): value is JsonMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
