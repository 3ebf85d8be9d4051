import type { Cause } from '../../../domain/jobs/verdict.js';
import type { TaskStatus } from '../backend.js';
import { containerName } from './manifest.js';
import { conditionOf, parseQuantity, type ClusterEvent, type ClusterNode, type Pod } from './objects.js';

export interface Surroundings {
  now: number;
  /** Undefined if they cannot be listed, or others may yet join. */
  nodes?: readonly ClusterNode[];
  /** About the pod, oldest first. */
  warnings?: readonly ClusterEvent[];
}

/** How long and how often a pod may fail to start, for a cause that might pass, before it is given up. */
const patienceMs = 60_000;
const mostFailures = 4;

const checkImage = "Check backend.image, and give a private registry's imagePullSecrets in backend.pod.";
const checkPod = 'Correct backend.pod or backend.volume, or create what they name.';
const lasting = /not found|does not exist|denied|unauthorized|forbidden|manifest unknown|NeverPull|InvalidImageName/i;

export function podStatus(pod: Pod, surroundings: Surroundings): TaskStatus & { exitCode?: number } {
  const { phase, containerStatuses = [] } = pod.status;
  const ended = containerStatuses.find(({ name }) => name === containerName)?.state.terminated;
  const disruption = disruptionOf(pod);
  if (!ended && phase === 'Pending') return { ...pending(pod, surroundings), ...disruption };
  if (!ended && phase !== 'Succeeded' && phase !== 'Failed') return { state: 'running', ...disruption };

  const subject = `pod ${pod.metadata.name}`;
  if (ended?.reason === 'OOMKilled')
    return { state: 'ended', reason: `${subject} ran out of memory (OOMKilled)`, cause: 'out-of-memory' };
  if (ended?.reason === 'StartError')
    return { state: 'ended', reason: `${subject}: ${ended.message}`, remedy: 'Use an image that has /bin/sh.' };
  const how = pod.status.reason ?? (ended ? `exit code ${ended.exitCode}` : phase);
  const reason = `${subject} ended (${detailed(how, pod.status.message)})`;
  const cause = pod.status.reason === 'DeadlineExceeded' ? 'wall-limit' : undefined;
  return { state: 'ended', reason, cause, exitCode: ended?.exitCode, ...disruption };
}

export function isUnschedulable(pod: Pod): boolean {
  return conditionOf(pod, 'PodScheduled', 'False')?.reason === 'Unschedulable';
}

/** Only its events say why such a pod is slow, as when a volume cannot be mounted. */
export function isSlowToCreate({ status }: Pod, now: number): boolean {
  return status.phase === 'Pending' && now - Date.parse(status.startTime ?? '') > patienceMs / 4;
}

function disruptionOf(pod: Pod): { reason: string; cause: Cause } | undefined {
  const { reason, message } = conditionOf(pod, 'DisruptionTarget') ?? pod.status;
  const lostNode = /^(DeletionByTaintManager|DeletionByPodGC|NodeLost|NodeShutdown)$/.test(reason ?? '');
  if (!lostNode && !/^(Preempt|Evict|Terminat)/.test(reason ?? '')) return undefined;
  return {
    reason: `pod ${pod.metadata.name} ${lostNode ? 'had a node failure' : 'was pre-empted'} (${detailed(reason, message)})`,
    cause: lostNode ? 'node-failure' : 'preempted',
  };
}

function pending(pod: Pod, { now, nodes, warnings = [] }: Surroundings): TaskStatus {
  if (isUnschedulable(pod)) return unschedulable(pod, nodes);
  const { initContainerStatuses = [], containerStatuses = [], startTime = '' } = pod.status;
  const waits = [...initContainerStatuses, ...containerStatuses].flatMap(({ state }) => state.waiting ?? []);
  const fault = waits.find(({ reason = '' }) => /Err|BackOff|Invalid/.test(reason));
  const isOverdue = now - Date.parse(startTime) > patienceMs;
  if (fault === undefined) {
    const warning = warnings.at(-1)?.message;
    const reason = `pending in Kubernetes${waits[0] ? ` (${detailed(waits[0].reason, warning)})` : ''}`;
    return { state: 'waiting', reason, remedy: isOverdue && /not found/.test(warning ?? '') ? checkPod : undefined };
  }
  const words = detailed(fault.reason, fault.message);
  const isImage = /Image/.test(fault.reason ?? '');
  const keepsFailing = isOverdue && failuresIn(warnings) >= mostFailures;
  return {
    state: 'waiting',
    reason: `${isImage ? 'the image cannot be pulled' : 'the container cannot be made'} (${words})`,
    remedy: keepsFailing || lasting.test(words) ? (isImage ? checkImage : checkPod) : undefined,
  };
}

/** Time alone tells nothing: one pull of a large image takes minutes, and the pod shows its last error all the while. */
function failuresIn(warnings: readonly ClusterEvent[]): number {
  const isFailure = ({ reason = '', message }: ClusterEvent): boolean =>
    /^(Inspect)?Failed$/.test(reason) && !/^Error: \w*Image\w*$/.test(message);
  return warnings.filter(isFailure).reduce((sum, { count = 1 }) => sum + count, 0);
}

function unschedulable(pod: Pod, nodes: readonly ClusterNode[] = []): TaskStatus {
  const message = conditionOf(pod, 'PodScheduled', 'False')?.message ?? '';
  const status: TaskStatus = {
    state: 'waiting',
    reason: `unschedulable: ${message.replace(/ (no new claims|preemption:).*/, '')}`,
  };
  if (/persistentvolumeclaim .* not found/.test(message)) return { ...status, remedy: checkPod };
  if (nodes.length === 0 || nodes.some((node) => couldEverHold(node, pod))) return status;
  return {
    ...status,
    remedy: 'No node could ever hold it. Ask for less, or set backend.elastic if nodes join on demand.',
  };
}

function couldEverHold({ metadata, status }: ClusterNode, { spec }: Pod): boolean {
  const requests = spec.containers.flatMap(({ resources }) => Object.entries(resources?.requests ?? {}));
  return (
    Object.entries(spec.nodeSelector ?? {}).every(([label, value]) => metadata.labels?.[label] === value) &&
    requests.every(([resource, amount]) => parseQuantity(amount) <= parseQuantity(status.allocatable?.[resource]))
  );
}

function detailed(reason: string | undefined, message: string | undefined): string {
  return [reason, message].filter(Boolean).join(': ');
}
