import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, relative, resolve } from 'node:path';
import { literal } from '../domain/jobs/macros.js';
import type { Spec } from '../domain/spec/index.js';

const scriptName = /^[^-$\s][^\s=$]*\.(py|sh|bash|sbatch|slurm|m?js|R|jl)$/;
const fromHome = (path: string): string => path.replace(/^~(?=[/:]|$)/, () => homedir());

/**
 * Settles where each command runs, so that it finds its script. One that is found only from where `run` was typed runs
 * from there, as under W&B's agent. One beside the spec is still found when `cwd` leads away from it.
 */
export function placeCommands(written: Spec, specDir: string, typedIn?: string): Spec {
  const spec = structuredClone(written);
  for (const job of spec.jobs) {
    job.cwd &&= fromHome(job.cwd);
    job.container &&= {
      ...job.container,
      image: fromHome(job.container.image),
      binds: job.container.binds.map(fromHome),
    };
    const index = job.command.findIndex(
      (word, index) => word === '${program}' || scriptName.test(word) || (index === 0 && /^[^/$]+\//.test(word)),
    );
    const word = job.command[index];
    const script = word === '${program}' ? spec.program : word;
    if (script === undefined || isAbsolute(script)) continue;

    const isIn = (folder: string): boolean => existsSync(resolve(specDir, folder, script));
    if (job.cwd !== undefined) {
      if (isIn('.') && !isIn(job.cwd)) job.command[index] = `\${spec_dir}/${word}`;
    } else if (typedIn !== undefined && !isIn('.') && isIn(typedIn)) {
      // A folder within the spec's stays relative, so that a snapshot covers it.
      const folder = typedIn.startsWith(`${specDir}/`) ? relative(specDir, typedIn) : typedIn;
      job.cwd = literal(folder);
    }
  }
  return spec;
}
