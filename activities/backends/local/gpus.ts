import type { Environment } from '../../../domain/jobs/environment.js';
import { plural } from '../../../domain/text.js';
import type { AttemptFiles } from '../../../store/attempt.js';
import { gpuDevices } from '../../../store/gpus/devices.js';
import { leaseGpus } from '../../../store/gpus/leases.js';
import { QueueFull, Refusal, type BackendContext } from '../backend.js';

export type LocalContext = Omit<BackendContext, 'run'>;

/** A run that has not asked again in this time has been paused or cancelled. */
const placeKeptMs = 5000;

/** The runs that wait for GPUs, longest first, so that a stream of small jobs cannot starve a large one. */
const line = new Map<LocalGpus, { devices: readonly string[]; askedAt: number }>();

/** One run's way to this host's GPUs. */
export class LocalGpus {
  private devices: string[] = [];

  constructor(private readonly context: LocalContext) {}

  /** The variables that confine the attempt to its own devices. */
  async lease(attempt: AttemptFiles, gpus: number): Promise<Environment> {
    if (gpus === 0) return { CUDA_VISIBLE_DEVICES: '' };
    const { home, environment } = this.context;
    this.check(gpus);
    line.set(this, { devices: this.devices, askedAt: Date.now() });
    const leased = this.isNext() ? await leaseGpus(home, attempt, gpus, this.devices) : undefined;
    if (leased === undefined) throw new QueueFull(`other jobs hold this host's ${plural(this.devices.length, 'GPU')}`);
    line.delete(this);
    // CUDA's own numbering, fastest first, need not be that of nvidia-smi.
    const order: Environment = 'CUDA_VISIBLE_DEVICES' in environment ? {} : { CUDA_DEVICE_ORDER: 'PCI_BUS_ID' };
    return { ...order, CUDA_VISIBLE_DEVICES: leased.join(',') };
  }

  check(gpus: number): void {
    if (this.devices.length < gpus) this.devices = gpuDevices(this.context.environment);
    if (this.devices.length >= gpus) return;
    throw new Refusal(
      `resources.gpus is ${gpus}, but this host has ${plural(this.devices.length, 'GPU')} to offer`,
      'Ask for fewer, choose a backend that has them, or list the devices in CUDA_VISIBLE_DEVICES.',
    );
  }

  private isNext(): boolean {
    for (const [run, { askedAt }] of line) if (Date.now() - askedAt > placeKeptMs) line.delete(run);
    const rivals = [...line].filter(([, { devices }]) => devices.some((device) => this.devices.includes(device)));
    return rivals[0]?.[0] === this;
  }
}
