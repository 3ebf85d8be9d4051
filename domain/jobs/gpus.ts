import type { JobSettings } from '../spec/job-settings.js';

/** A job's hold on devices. Only a hold on one device can be a fraction. */
export interface Share {
  devices: string[];
  /** Of each device. */
  fraction: number;
}

/** Three thirds must fit on one device, however they were rounded. */
const slack = 1e-6;

/** The devices to give a job, or undefined while too few are free. Fractions are packed, to keep whole devices free. */
export function placeOnGpus(gpus: number, devices: readonly string[], held: readonly Share[]): Share | undefined {
  const fraction = Math.min(1, gpus);
  const used = (device: string): number =>
    held.reduce((sum, share) => sum + (share.devices.includes(device) ? share.fraction : 0), 0);
  const fitting = devices.filter((device) => used(device) + fraction <= 1 + slack).sort((a, b) => used(b) - used(a));
  const count = Math.ceil(gpus);
  return fitting.length < count ? undefined : { devices: fitting.slice(0, count), fraction };
}

export function jobsThatFit(gpus: number, devices: number): number {
  return gpus < 1 ? devices * Math.floor((1 + slack) / gpus) : Math.floor(devices / gpus);
}

/** As CUDA reads CUDA_VISIBLE_DEVICES: up to the first entry that names no device. */
export function parseVisibleDevices(list: string): string[] {
  const entries = list.split(',').map((entry) => entry.trim());
  const end = entries.findIndex((entry) => !/^(\d+|(GPU|MIG)-\S+)$/.test(entry));
  return [...new Set(end < 0 ? entries : entries.slice(0, end))];
}

/** On all of a job's nodes, whether `resources` asks for them or one of Slurm's own options does. */
export function gpusOf({ backend, resources }: Pick<JobSettings, 'backend' | 'resources'>): number {
  const options = backend.type === 'slurm' ? backend.options.join(' ') : '';
  const asked = (flag: string): number | undefined =>
    Number(new RegExp(`(?:^| )${flag}(?:[\\w.-]+:)?(\\d+)(?=[, ]|$)`).exec(options)?.[1]) || undefined;
  const perTask = asked('--gpus-per-task[= ]');
  const perNode =
    asked('--gpus-per-node[= ]') ??
    asked('--gres[= ](?:\\S+,)?gpu:') ??
    (perTask && perTask * (asked('--ntasks-per-node[= ]') ?? 1));
  const inAll = asked('(?:--gpus[= ]|-G ?)') ?? (perTask && perTask * (asked('(?:--ntasks[= ]|-n ?)') ?? 0));
  return inAll || (perNode ?? resources.gpus ?? 0) * (resources.nodes ?? 1);
}
