import type { KubernetesSettings } from '../../../domain/spec/backend.js';
import type { Batch } from '../backend.js';
import type { Sighting } from '../scheduler/stub.js';
import { batchLabel } from './manifest.js';
import { conditionOf, hasIndex, type ClusterEvent, type ClusterNode, type Job, type Pod } from './objects.js';
import { podStatus } from './pod-status.js';
import { withoutPod } from './refusals.js';

/** What one poll has learnt of a run's objects. */
export interface Listing {
  jobs: Job[];
  pods: Pod[];
  warnings: ClusterEvent[];
  nodes?: ClusterNode[];
}

export function taskOf({ metadata }: Pod): { batch: string; task: number } {
  const index = metadata.annotations?.['batch.kubernetes.io/job-completion-index'];
  return { batch: metadata.labels?.[batchLabel] ?? '', task: Number(index) };
}

/** The tasks of a batch that its Job has yet to make a pod for. */
export function tasksWithoutPods({ name, attempts }: Batch, { jobs, pods }: Listing): number[] {
  const job = jobs.find(({ metadata }) => metadata.name === name);
  if (job === undefined || conditionOf(job, 'Failed') || conditionOf(job, 'Complete')) return [];
  const made = new Set(pods.map(taskOf).flatMap(({ batch, task }) => (batch === name ? task : [])));
  const finished = [job.status.completedIndexes, job.status.failedIndexes].join();
  // An index cannot be taken out of a Job, but one whose claim is revoked will run nothing.
  return attempts.flatMap((attempt, task) =>
    made.has(task) || hasIndex(finished, task) || attempt.isRevoked() ? [] : task,
  );
}

export function sightingsOf(batch: Batch<KubernetesSettings>, listing: Listing, now: number): Sighting[] {
  const warningsOf = (object?: Job | Pod): ClusterEvent[] =>
    listing.warnings.filter(({ involvedObject }) => involvedObject.uid === object?.metadata.uid);
  const nodes = batch.settings.backend.elastic ? undefined : listing.nodes;
  const job = listing.jobs.find(({ metadata }) => metadata.name === batch.name);
  const unmade = withoutPod(warningsOf(job).at(-1)?.message);
  const sightings: Sighting[] = [
    ...tasksWithoutPods(batch, listing).map((task) => ({ ...unmade, batch: batch.name, task, id: '' })),
    ...listing.pods
      .filter((pod) => taskOf(pod).batch === batch.name)
      .map((pod) => ({
        ...podStatus(pod, { now, nodes, warnings: warningsOf(pod) }),
        ...taskOf(pod),
        id: pod.metadata.name,
      })),
  ];
  // A kubelet reports a start some time after the fact.
  const hasStarted = ({ state, task }: Sighting): boolean =>
    state === 'waiting' && batch.attempts[task]?.claim()?.wrapper !== undefined;
  return sightings.map((sighting) =>
    hasStarted(sighting) ? { state: 'running', batch: batch.name, task: sighting.task, id: sighting.id } : sighting,
  );
}
