import { availableParallelism } from 'node:os';
import type { JobSettings } from '../../../domain/spec/job-settings.js';
import { plural } from '../../../domain/text.js';
import { plannerOf } from '../../../kinds/notices.js';
import type { AttemptFiles } from '../../../store/attempt.js';
import { liveAttempts } from '../../../store/batches.js';
import type { Home } from '../../../store/home.js';
import { isAlive, type ProcessId } from '../../../store/processes.js';
import type { RunFolder } from '../../../store/run-folder.js';
import { QueueFull, type BackendContext, type Batch } from '../backend.js';

const hostCores = availableParallelism();
/** A run that has not asked again in this time has been paused or cancelled. */
const placeKeptMs = 5000;

/** The jobs that count against this host's cores. One that an earlier worker started is known by its wrapper. */
const holders = new Map<string, { cores: number; wrapper?: ProcessId }>();
/** The runs that wait for cores, longest first, with when each last asked. */
const line = new Map<LocalCores, number>();
const homesCounted = new Set<string>();

/** What a job takes of the host's share, and whether it waits for that. */
export function demandOf(run: RunFolder, key: string, { resources }: JobSettings): { cores: number; waits: boolean } {
  const sharing = plannerOf(run).sharing?.(run, key);
  // The GPUs are what limits a job that asks for them and names no cores.
  const cores = sharing === 'exempt' ? 0 : (resources.cpus ?? (resources.gpus ? 0 : 1));
  return { cores, waits: sharing === 'waits' && cores > 0 };
}

/** One run's way to this host's cores. */
export class LocalCores {
  constructor(private readonly context: BackendContext) {}

  fits({ attempts, settings }: Batch): boolean {
    const { cores, waits } = demandOf(this.context.run, attempts[0]?.key ?? '', settings);
    if (!waits) return true;
    countEarlierJobs(this.context.home);
    for (const [run, askedAt] of line) if (Date.now() - askedAt > placeKeptMs) line.delete(run);
    const [next = this] = line.keys();
    const wanted = Math.min(cores, hostCores) * attempts.filter((attempt) => !holders.has(this.idOf(attempt))).length;
    return wanted === 0 || (next === this && wanted <= freeCores());
  }

  /** Takes the cores for all of the batch's attempts, or for none. */
  take(batch: Batch, cannotWait: boolean): void {
    if (!cannotWait && !this.fits(batch)) {
      line.set(this, Date.now());
      throw new QueueFull(`other jobs hold this host's ${plural(hostCores, 'core')}`);
    }
    for (const attempt of batch.attempts) {
      const { cores } = demandOf(this.context.run, attempt.key, batch.settings);
      if (cores > 0) holders.set(this.idOf(attempt), { cores });
    }
    if (line.delete(this)) LocalCores.callNext();
  }

  release(attempt: AttemptFiles): void {
    if (holders.delete(this.idOf(attempt))) LocalCores.callNext();
  }

  private idOf({ id }: AttemptFiles): string {
    return `${this.context.run.id} ${id}`;
  }

  private static callNext(): void {
    const [next] = line.keys();
    next?.context.onRoom?.();
  }
}

function freeCores(): number {
  for (const [id, { wrapper }] of holders) if (wrapper && !isAlive(wrapper)) holders.delete(id);
  return [...holders.values()].reduce((free, { cores }) => free - cores, hostCores);
}

function countEarlierJobs(home: Home): void {
  if (homesCounted.has(home.dir)) return;
  homesCounted.add(home.dir);
  for (const run of home.readableRuns()) {
    try {
      for (const attempt of liveAttempts(run).map((ref) => run.attempt(ref))) {
        const [settings, wrapper] = [plannerOf(run).settingsOf(run, attempt.key), attempt.claim()?.wrapper];
        if (wrapper && settings.backend.type === 'local')
          holders.set(`${run.id} ${attempt.id}`, { cores: demandOf(run, attempt.key, settings).cores, wrapper });
      }
    } catch {
      // One run that cannot be read must not keep the others from starting.
    }
  }
}
