import { resolve } from 'node:path';
import { quote } from '../../domain/jobs/shell.js';
import type { Container, JobSettings } from '../../domain/spec/job-settings.js';
import type { RunFolder } from '../../store/run-folder.js';

/** The wrapper, a scheduler or a lease sets these, where there is one. */
const ofTheHost = [
  ...['JOB', 'DEADLINE', 'SLURM_JOB'].map((name) => `LONGHAUL_${name}`),
  ...['NNODES', 'NODE_RANK', 'MASTER_ADDR', 'MASTER_PORT'].flatMap((name) => [name, `PET_${name}`]),
  'CUDA_VISIBLE_DEVICES',
];

/** A name such as `docker://…` is Apptainer's to find. */
export function imageOf({ specDir }: RunFolder, { image }: Container): string {
  return /^[\w-]+:/.test(image) ? image : resolve(specDir, image);
}

/**
 * Shell lines that run the attempt's script again within the container. The variables with these `names` get there
 * even with --cleanenv, and win over the image's.
 */
export function containerLines(
  run: RunFolder,
  { container, resources: { gpus } }: JobSettings & { container: Container },
  { names, folders }: { names: string[]; folders: string[] },
): string[] {
  const binds = container.binds.map((bind) => (bind.startsWith('/') ? bind : `${run.specDir}/${bind}`));
  const options = [...[...new Set([...folders, ...binds])].flatMap((bind) => ['--bind', bind]), ...container.options];
  const hasChosen = gpus === 0 || container.options.some((option) => /^--(nv|nvccli|rocm)$/.test(option));
  const gpuOption = hasChosen ? [] : [gpus === undefined ? '$([ ! -e /dev/nvidiactl ] || echo --nv)' : '--nv'];
  const words = [...gpuOption, ...[...options, imageOf(run, container)].map(quote)];
  return [
    ...[...new Set([...ofTheHost, ...names])].map(
      (name) => `[ -z "\${${name}+set}" ] || export APPTAINERENV_${name}="$${name}"`,
    ),
    `exec apptainer exec --no-eval --pwd "$PWD" ${words.join(' ')} /bin/sh "$at.sh" inside`,
  ];
}
