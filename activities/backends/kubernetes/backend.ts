import { stringify } from 'yaml';
import type { JsonMap, KubernetesSettings } from '../../../domain/spec/backend.js';
import type { Backend, Batch, Selection, TaskStatus } from '../backend.js';
import { CallError } from '../scheduler/scheduler.js';
import { statusesOf, writeTaskList } from '../scheduler/stub.js';
import { Kubectl } from './kubectl.js';
import { jobManifest, runLabel, secretManifest } from './manifest.js';
import { parseList, type ClusterEvent, type ClusterNode, type Job, type Pod } from './objects.js';
import { isSlowToCreate, isUnschedulable } from './pod-status.js';
import { explainCreate } from './refusals.js';
import { sightingsOf, taskOf, tasksWithoutPods, type Listing } from './sightings.js';

const nodesKeptMs = 300_000;
const unseenRemedy = 'Set backend.volume so that pods have that folder at the same path.';

export class KubernetesBackend extends Kubectl implements Backend {
  private nodes?: { at: number; list?: ClusterNode[] };

  largestBatch(): Promise<number> {
    return Promise.resolve(100_000);
  }

  describe(batch: Batch<KubernetesSettings>): string {
    const secret = this.secretOf(batch);
    const note = secret
      ? `# After a Secret of the same name, with ${Object.keys(secret.data ?? {}).join(', ')}.\n`
      : '';
    const manifest = jobManifest(this.context.run, batch, secret !== undefined);
    return `kubectl create --filename=- <<'EOF'\n${note}${stringify(manifest, { aliasDuplicateObjects: false, lineWidth: 0 })}EOF`;
  }

  async submit(batch: Batch<KubernetesSettings>): Promise<string> {
    const secret = this.secretOf(batch);
    const job = jobManifest(this.context.run, batch, secret !== undefined);
    await writeTaskList(this.context.run, batch);
    if (secret) await this.create(secret);
    await this.create(job);
    return batch.name;
  }

  async find({ name }: Batch): Promise<string | undefined> {
    return (await this.kubectl(['get', 'job', name, '--ignore-not-found', '--output=name'])) ? name : undefined;
  }

  async status(batches: readonly Batch<KubernetesSettings>[], since?: number): Promise<TaskStatus[][]> {
    const [listing, now] = [await this.list(since), Date.now()];
    // A poll makes one further call at most. It only explains, so the poll stands if the call is not allowed.
    if (listing.pods.some(isUnschedulable) && now > (this.nodes?.at ?? 0) + nodesKeptMs) {
      this.nodes = { at: now, list: await this.get<ClusterNode>('nodes').catch(() => undefined) };
    } else if (
      listing.pods.some((pod) => isSlowToCreate(pod, now)) ||
      batches.some((batch) => tasksWithoutPods(batch, listing).length > 0)
    ) {
      const filter = '--field-selector=type=Warning,reason!=FailedScheduling';
      listing.warnings = await this.get<ClusterEvent>('events', filter).catch(() => []);
    }
    listing.nodes = this.nodes?.list;
    const sightings = batches.flatMap((batch) => sightingsOf(batch, listing, now));
    return statusesOf(batches, sightings, unseenRemedy);
  }

  async cancel(selections: readonly Selection[]): Promise<void> {
    const isWhole = ({ batch, tasks }: Selection): boolean => tasks.length === batch.attempts.length;
    const parts = new Map(selections.filter((some) => !isWhole(some)).map(({ batch, tasks }) => [batch.name, tasks]));
    const pods = parts.size > 0 ? (await this.list()).pods : [];
    const names = [
      ...selections.filter(isWhole).map(({ batch }) => `job/${batch.name}`),
      ...pods
        .filter((pod) => parts.get(taskOf(pod).batch)?.includes(taskOf(pod).task))
        .map((pod) => `pod/${pod.metadata.name}`),
    ];
    if (names.length > 0) await this.delete(names, '--wait=false');
  }

  cancelAll(): Promise<void> {
    return this.delete(['jobs,secrets', `--selector=${runLabel}=${this.context.run.id}`]);
  }

  async cleanUp(batches: readonly Batch[]): Promise<void> {
    await this.delete(
      batches.flatMap((batch) => [`job/${batch.name}`, ...(this.secretOf(batch) ? [`secret/${batch.name}`] : [])]),
    );
  }

  private secretOf(batch: Batch): JsonMap | undefined {
    return secretManifest(this.context.run, batch, this.environment);
  }

  private async create(manifest: JsonMap): Promise<void> {
    try {
      await this.kubectl(['create', '--filename=-'], JSON.stringify(manifest));
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      // The name holds the run's id and a digest of the attempts, so it is an earlier try of ours.
      if (!error.message.includes('(AlreadyExists)')) throw explainCreate(error);
    }
  }

  private async list(since?: number): Promise<Listing> {
    const all = await this.queryCluster(['get', 'jobs,pods', `--selector=${runLabel}`, '--output=json'], since);
    const items = parseList<Job | Pod>(all).filter(
      ({ metadata }) => metadata.labels?.[runLabel] === this.context.run.id,
    );
    return {
      jobs: items.filter((item) => item.kind === 'Job'),
      pods: items.filter((item) => item.kind === 'Pod'),
      warnings: [],
    };
  }

  private async get<Item>(...what: string[]): Promise<Item[]> {
    return parseList<Item>(await this.kubectl(['get', ...what, '--output=json']));
  }

  /** In the foreground, so that a Job is there for as long as any of its pods is. */
  private async delete(names: readonly string[], ...flags: string[]): Promise<void> {
    await this.kubectl(['delete', ...names, '--ignore-not-found', '--cascade=foreground', ...flags]);
  }
}
