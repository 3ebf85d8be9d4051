import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { directiveLines } from '../domain/slurm/directives.js';
import { specLimits } from '../domain/spec/document.js';
import type { JobSettings } from '../domain/spec/job-settings.js';
import { unlessAbsent } from './files.js';
import type { RunFolder } from './run-folder.js';

export function readScript(path: string): string | undefined {
  const stats = unlessAbsent(() => statSync(path));
  return stats?.isFile() && stats.size <= specLimits.bytes ? readFileSync(path, 'utf8') : undefined;
}

/** To a command, #SBATCH lines are comments. That can be meant only if the spec asks for resources itself. */
export function ignoredDirectives({ spec, specDir }: RunFolder): { message: string; isMeant: boolean }[] {
  const scriptOf = ({ command, cwd = '.' }: JobSettings): string | undefined => {
    const folder = cwd.includes('${') ? specDir : resolve(specDir, cwd);
    const hasDirectives = (word: string): boolean => {
      const path = word.replace('${spec_dir}', () => specDir);
      return directiveLines(readScript(resolve(folder, path)) ?? '').length > 0;
    };
    return command
      .flatMap((word) => (word === '${program}' ? (spec.program ?? []) : word.split(/\s+/, 3)))
      .filter((word) => /^[^-]/.test(word) && word.length < 250)
      .slice(0, 6)
      .find(hasDirectives);
  };
  return spec.jobs.flatMap((job) => {
    const script = job.isBatchScript ? undefined : scriptOf(job);
    const message = `The #SBATCH lines of ${script} do nothing in a command. Write "sbatch: ${script}" in its place, or give the spec its own resources.`;
    return script === undefined ? [] : [{ message, isMeant: Object.keys(job.resources).length > 0 }];
  });
}
