import { execaSync } from 'execa';
import { UserError } from '../../domain/errors.js';
import { parseVisibleDevices } from '../../domain/jobs/gpus.js';

/** What nvidia-smi exits with if there is no device, driver or library, or they do not match. Other failures tell nothing. */
const noGpuCodes = [6, 9, 12, 18];

/** The GPUs that a shell's jobs may use: those in its CUDA_VISIBLE_DEVICES, or else all that the driver has. */
export function gpuDevices(shell: Record<string, string | undefined>): string[] {
  if (shell.CUDA_VISIBLE_DEVICES !== undefined) return parseVisibleDevices(shell.CUDA_VISIBLE_DEVICES);
  const options = {
    env: shell,
    extendEnv: false,
    cwd: '/',
    timeout: 15_000,
    killSignal: 'SIGKILL',
    reject: false,
  } as const;
  const query = execaSync('nvidia-smi', ['--query-gpu=index', '--format=csv,noheader'], options);
  const { failed, timedOut, code, exitCode, stdout, stderr } = query;
  if (!failed) return stdout.match(/^\d+(?=\s*$)/gm) ?? [];
  if (code === 'ENOENT' || code === 'EACCES' || noGpuCodes.includes(exitCode ?? 0)) return [];
  const [words] = (stderr || stdout || query.shortMessage || '').trim().split('\n');
  const trouble = timedOut ? 'gave no answer' : `failed (${words})`;
  throw new UserError(`nvidia-smi ${trouble}. Set CUDA_VISIBLE_DEVICES to say which GPUs to use, or to "" for none.`);
}
