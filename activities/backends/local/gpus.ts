import type { Environment } from '../../../domain/jobs/environment.js';
import { plural } from '../../../domain/text.js';
import type { AttemptFiles } from '../../../store/attempt.js';
import { gpuDevices, usableFor, type Gpu } from '../../../store/gpus/devices.js';
import { leaseGpus } from '../../../store/gpus/leases.js';
import { QueueFull, Refusal, type BackendContext } from '../backend.js';

export type LocalContext = Omit<BackendContext, 'run'>;

/** A run that has not asked again in this time has been paused or cancelled. */
const placeKeptMs = 5000;

/** The runs that wait for GPUs, longest first, so that a stream of small jobs cannot starve a large one. */
const line = new Map<LocalGpus, { devices: readonly Gpu[]; askedAt: number }>();

/** One run's way to this host's GPUs. */
export class LocalGpus {
  private devices: Gpu[] = [];

  constructor(private readonly context: LocalContext) {}

  /** The variables that confine the attempt to its own devices. */
  async lease(attempt: AttemptFiles, gpus: number): Promise<Environment> {
    if (gpus === 0) return { CUDA_VISIBLE_DEVICES: '' };
    const { home, environment } = this.context;
    const devices = this.check(gpus);
    line.set(this, { devices, askedAt: Date.now() });
    const leased = this.isNext(devices) ? await leaseGpus(home, attempt, gpus, devices) : undefined;
    if (leased === undefined) throw new QueueFull(`other jobs hold this host's ${plural(devices.length, 'GPU')}`);
    line.delete(this);
    // CUDA's own numbering, fastest first, need not be that of nvidia-smi.
    const order: Environment = 'CUDA_VISIBLE_DEVICES' in environment ? {} : { CUDA_DEVICE_ORDER: 'PCI_BUS_ID' };
    return { ...order, CUDA_VISIBLE_DEVICES: leased.join(',') };
  }

  /** The devices that such a job could have. */
  check(gpus: number): Gpu[] {
    if (usableFor(gpus, this.devices).length < gpus) this.devices = gpuDevices(this.context.environment);
    const usable = usableFor(gpus, this.devices);
    if (usable.length >= gpus) return usable;
    const slices = usable.length < this.devices.length ? ', as a job can use only one MIG slice' : '';
    throw new Refusal(
      `resources.gpus is ${gpus}, but this host has ${plural(usable.length, 'GPU')} to offer${slices}`,
      'Ask for fewer, choose a backend that has them, or list the devices in CUDA_VISIBLE_DEVICES.',
    );
  }

  private isNext(wanted: readonly Gpu[]): boolean {
    for (const [run, { askedAt }] of line) if (Date.now() - askedAt > placeKeptMs) line.delete(run);
    const rivals = [...line].filter(([, { devices }]) => devices.some(({ id }) => wanted.some((own) => own.id === id)));
    return rivals[0]?.[0] === this;
  }
}
