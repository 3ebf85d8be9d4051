import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './lab.js';

const folder = join(root, 'test/python/resumable');

/** Each takes eight steps, and reaches its wall limit in the step `$WARN_AT`. */
export const trainerScripts = Object.fromEntries(
  readdirSync(folder)
    .filter((name) => name.endsWith('.py'))
    .map((name) => [name, readFileSync(join(folder, name))]),
);

export const onLoopback = { GLOO_SOCKET_IFNAME: 'lo', MASTER_ADDR: '127.0.0.1' };
export const torchrun =
  'torchrun --nproc-per-node=2 --rdzv-backend=c10d --rdzv-endpoint=127.0.0.1:0 --local-addr=127.0.0.1';

/** Each step that was taken, after the number of its attempt. */
export const resumed = { attempts: 2, steps: '1:1 1:2 1:3 2:4 2:5 2:6 2:7 2:8' };
export const finished = { attempts: 1, steps: '1:1 1:2 1:3 1:4 1:5 1:6 1:7 1:8' };

export async function train(lab, settings, files) {
  const project = lab.project({ kind: 'job', resumable: true, ...settings }, { ...trainerScripts, ...files });
  const { state, reason, steps } = await lab.json('run', project.spec);
  if (state !== 'completed') throw new Error(`${reason}\n${(await lab.cli(['logs', project.name])).stdout}`);
  if (readdirSync(join(project.runDir, 'jobs/job/out')).includes('.resume')) throw new Error('A checkpoint was left.');
  return { attempts: steps[0].attempts, steps: project.read('jobs/job/out/steps').trim().replaceAll('\n', ' ') };
}
