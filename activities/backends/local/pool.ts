import type { JobSettings } from '../../../domain/spec/job-settings.js';
import type { AttemptFiles } from '../../../store/attempt.js';
import { servingHosts, takenSlots, takeSlot, type Host } from '../../../store/hosts.js';
import { QueueFull, Refusal, type BackendContext, type Batch, type TaskStatus } from '../backend.js';
import { LocalBackend } from './backend.js';
import { demandOf } from './cores.js';

/** Local jobs when workers on several hosts may share them. It puts each in a host's slot, and that host's agent runs it. */
export class PoolBackend extends LocalBackend {
  constructor(private readonly pool: BackendContext) {
    super(pool);
  }

  /** Each job waits for its own slot. */
  override largestBatch(): Promise<number> {
    return Promise.resolve(1);
  }

  override async submit({ attempts, settings }: Batch): Promise<string> {
    const assigned = this.assigned();
    for (const attempt of attempts) {
      if (attempt.claim() === undefined && !assigned.has(attempt.stem)) await this.assign(attempt, settings);
    }
    return 'pool';
  }

  override async status(batches: readonly Batch[]): Promise<TaskStatus[][]> {
    const assigned = this.assigned();
    const statusOf = async (attempt: AttemptFiles): Promise<TaskStatus> => {
      if (attempt.claim() === undefined && assigned.has(attempt.stem)) return { state: 'waiting' };
      // Its host has gone silent. Taking the claim means that it cannot start there after all.
      await attempt.revoke();
      const isBeingClaimed = attempt.claim()?.wrapper === undefined && !attempt.isRevoked() && !attempt.isGone();
      return isBeingClaimed && assigned.has(attempt.stem) ? { state: 'running' } : this.statusOf(attempt);
    };
    return Promise.all(batches.map(({ attempts }) => Promise.all(attempts.map(statusOf))));
  }

  private async assign({ key, attempt, dir }: AttemptFiles, settings: JobSettings): Promise<void> {
    const { home, run } = this.pool;
    const [{ gpus }, { cores, waits }] = [settings.resources, demandOf(run, key, settings)];
    const shareOf = (host: Host): Host =>
      waits && host.slots === undefined ? { ...host, slots: Math.max(1, Math.floor(host.cores / cores)) } : host;
    const serving = servingHosts(home);
    const able = serving.filter((host) => host.gpus >= (gpus ?? 0));
    if (able.length === 0 && serving.length > 0)
      throw new Refusal(`resources.gpus is ${gpus}, and no host has so many`, 'Ask for fewer, or add such a host.');

    const loadOf = (host: Host): number =>
      takenSlots(home, host.worker.host).length / (gpus ? host.gpus : (host.slots ?? host.cores));
    const byLoad = able.map((host) => ({ host, load: loadOf(host) })).sort((a, b) => a.load - b.load);
    for (const { host } of byLoad)
      if (await takeSlot(home, shareOf(host), { runId: run.id, key, attempt, dir, gpus })) return;
    throw new QueueFull(`every slot is taken on ${able.map(({ worker }) => worker.host).join(', ') || 'every host'}`);
  }

  /** The stems of the attempts in the slots of hosts that are serving. */
  private assigned(): Set<string> {
    const { home } = this.pool;
    const slots = servingHosts(home).flatMap(({ worker }) => takenSlots(home, worker.host));
    return new Set(slots.map(({ files }) => files.stem));
  }
}
