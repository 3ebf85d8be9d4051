import { execaSync } from 'execa';
import { parseVisibleDevices } from '../../domain/jobs/gpus.js';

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
  const { failed, timedOut, stdout } = execaSync('nvidia-smi', ['--query-gpu=index', '--format=csv,noheader'], options);
  if (timedOut) throw new Error('nvidia-smi gave no answer. Set CUDA_VISIBLE_DEVICES to say which GPUs to use.');
  return failed ? [] : (stdout.match(/^\d+/gm) ?? []);
}
