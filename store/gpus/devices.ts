import { execaSync } from 'execa';
import { UserError } from '../../domain/errors.js';
import { parseVisibleDevices } from '../../domain/jobs/gpus.js';

/** A whole GPU, or a MIG slice of one. */
export interface Gpu {
  /** What a job's CUDA_VISIBLE_DEVICES calls it. */
  name: string;
  /** The same in every shell: its UUID, if nvidia-smi tells it. */
  id: string;
  /** A slice has none. */
  index?: string;
}

interface Card {
  index: string;
  uuid: string;
  slices: string[];
}

type Shell = Record<string, string | undefined>;

/** What nvidia-smi exits with if there is no device, driver or library, or they do not match. Other failures tell nothing. */
const noGpuCodes = [6, 9, 12, 18];

/** The GPUs that a shell's jobs may use: those in its CUDA_VISIBLE_DEVICES, or else all that the driver has. */
export function gpuDevices(shell: Shell): Gpu[] {
  const visible = shell.CUDA_VISIBLE_DEVICES;
  if (visible === '') return [];
  const { cards, trouble } = listCards(shell);
  if (trouble !== undefined && visible === undefined)
    throw new UserError(`nvidia-smi ${trouble}. Set CUDA_VISIBLE_DEVICES to say which GPUs to use, or to "" for none.`);
  // Beside slices, CUDA's numbering is not that of nvidia-smi.
  const nameBy = cards.some(({ slices }) => slices.length > 0) ? 'uuid' : 'index';
  const names = visible === undefined ? cards.map((card) => card[nameBy]) : parseVisibleDevices(visible);
  const devices = names.flatMap((name) => devicesNamed(name, cards));
  return [...new Map(devices.map((device) => [device.id, device])).values()];
}

/** A process sees one slice at most, so a job of several GPUs needs whole ones. */
export function usableFor(gpus: number, devices: readonly Gpu[]): Gpu[] {
  return devices.filter(({ id }) => gpus <= 1 || !id.startsWith('MIG-'));
}

/** CUDA takes the start of a UUID for the whole. */
function devicesNamed(name: string, cards: readonly Card[]): Gpu[] {
  const card = cards.find(({ index, uuid }) => index === name || uuid.startsWith(name));
  if (card?.slices.length) return card.slices.map((id) => ({ name: id, id }));
  if (card) return [{ name, id: card.uuid, index: card.index }];
  return [{ name, id: cards.flatMap(({ slices }) => slices).find((id) => id.startsWith(name)) ?? name }];
}

function listCards(shell: Shell): { cards: Card[]; trouble?: string } {
  const options = {
    env: shell,
    extendEnv: false,
    cwd: '/',
    timeout: 15_000,
    killSignal: 'SIGKILL',
    reject: false,
  } as const;
  const { failed, timedOut, code, exitCode, stdout, stderr, shortMessage } = execaSync('nvidia-smi', ['-L'], options);
  if (!failed) return { cards: parseCards(stdout) };
  if (code === 'ENOENT' || code === 'EACCES' || noGpuCodes.includes(exitCode ?? 0)) return { cards: [] };
  const [words] = (stderr || stdout || shortMessage || '').trim().split('\n');
  return { cards: [], trouble: timedOut ? 'gave no answer' : `failed (${words})` };
}

/** `nvidia-smi -L` prints a line for each GPU, and under it one for each of its slices. */
function parseCards(listing: string): Card[] {
  return listing.split(/^(?=GPU \d+:)/m).flatMap((lines) => {
    const [, index, uuid] = /^GPU (\d+):.*\(UUID: ([^)]+)\)/.exec(lines) ?? [];
    return index && uuid ? { index, uuid, slices: lines.match(/(?<=\(UUID: )MIG-[^)]+/g) ?? [] } : [];
  });
}
