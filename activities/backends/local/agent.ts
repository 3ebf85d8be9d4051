import { existsSync } from 'node:fs';
import { availableParallelism, hostname } from 'node:os';
import { messageOf } from '../../../domain/errors.js';
import type { AttemptFiles } from '../../../store/attempt.js';
import { makeFolder } from '../../../store/files.js';
import { gpuDevices } from '../../../store/gpus/devices.js';
import type { Home } from '../../../store/home.js';
import { freeSlot, readHost, removeHost, takenSlots, writeHost, type Host, type Slot } from '../../../store/hosts.js';
import { presenceEveryMs } from '../../../store/presence.js';
import { identify, isAlive, signalProcess } from '../../../store/processes.js';
import { Alarm } from '../../alarm.js';
import { QueueFull, Refusal } from '../backend.js';
import { LocalBackend } from './backend.js';

const tickMs = 100;

/** Runs what is put in this host's slots. It needs only the file system, so it goes on when Temporal is out of reach. */
export class HostAgent {
  private readonly host: Omit<Host, 'seenAt'>;
  private readonly alarm = new Alarm();
  /** For each attempt in a slot, by its stem. */
  private readonly runners = new Map<string, { backend: LocalBackend; hasStarted: boolean }>();

  constructor(
    private readonly home: Home,
    offer: Pick<Host, 'serves' | 'slots'>,
  ) {
    this.host = { ...offer, worker: identify(), cores: availableParallelism(), gpus: gpusToOffer() };
  }

  async join(): Promise<void> {
    await this.home.privateFolder('hosts');
    await makeFolder(this.home.path('hosts', hostname()));
    // A worker that sets no limit must not lift the one that another on this host has set.
    if (this.host.slots === undefined && this.rival()?.slots !== undefined) return;
    writeHost(this.home, { ...this.host, seenAt: Date.now() });
  }

  async serve(stop: AbortSignal, onFault: (error: unknown) => void): Promise<void> {
    while (!stop.aborted) {
      await this.tick(onFault).catch(onFault);
      await this.alarm.sleep(tickMs);
    }
    if (readHost(this.home, hostname())?.worker.pid === process.pid) removeHost(this.home, hostname());
  }

  private async tick(onFault: (error: unknown) => void): Promise<void> {
    if (this.rival()) return;
    const known = readHost(this.home, hostname());
    if (known?.worker.pid !== process.pid || Date.now() - known.seenAt > presenceEveryMs) await this.join();
    for (const slot of takenSlots(this.home, hostname())) await this.tend(slot).catch(onFault);
  }

  /** Of two workers on one host, the one that has joined last has the slots for as long as it lives. */
  private rival(): Host | undefined {
    const known = readHost(this.home, hostname());
    return known && known.worker.pid !== process.pid && isAlive(known.worker) ? known : undefined;
  }

  private async tend(slot: Slot): Promise<void> {
    const { files } = slot;
    const runner = this.runners.get(files.stem) ?? { backend: this.backendFor(slot), hasStarted: false };
    this.runners.set(files.stem, runner);
    if (!runner.hasStarted && files.claim() === undefined && existsSync(files.script)) {
      runner.hasStarted = await tryToStart(runner.backend, slot);
    } else if (runner.backend.statusOf(files).state === 'running') {
      passOnCancel(files);
    } else {
      if (files.exitRecord() === undefined && existsSync(files.script)) await markLost(files);
      freeSlot(this.home, hostname(), slot);
      this.runners.delete(files.stem);
    }
  }

  private backendFor({ runId }: Slot): LocalBackend {
    // The run's shell knew only the GPUs of its own host.
    const environment = this.home.environmentOf({ id: runId });
    delete environment.CUDA_VISIBLE_DEVICES;
    const { CUDA_VISIBLE_DEVICES } = process.env;
    if (CUDA_VISIBLE_DEVICES !== undefined) Object.assign(environment, { CUDA_VISIBLE_DEVICES });
    return new LocalBackend({ home: this.home, environment, onExit: () => this.alarm.ring() });
  }
}

/** A broken driver must not keep a host from the work that needs no GPU. */
function gpusToOffer(): number {
  try {
    return gpuDevices(process.env).length;
  } catch (error) {
    console.error(`This host offers no GPUs: ${messageOf(error)}`);
    return 0;
  }
}

/** Says whether there is no use in trying again. */
async function tryToStart(backend: LocalBackend, { files, gpus }: Slot): Promise<boolean> {
  try {
    await backend.start(files, gpus);
    return true;
  } catch (error) {
    if (error instanceof QueueFull || error instanceof Refusal) return error instanceof Refusal;
    throw error;
  }
}

function passOnCancel(files: AttemptFiles): void {
  const wrapper = files.claim()?.wrapper;
  if (wrapper && ['cancelled', 'abandoned'].includes(files.why() ?? '')) signalProcess(wrapper, 'SIGTERM');
}

/** Only this host can end what a dead wrapper left, and tell the others that it has. */
async function markLost(files: AttemptFiles): Promise<void> {
  await files.revoke();
  files.killLeftovers();
  await files.markGone();
}
