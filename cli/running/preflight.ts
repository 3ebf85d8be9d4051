import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { imageOf } from '../../activities/jobs/container.js';
import { findProgram, pythonOn } from '../../activities/programs.js';
import { expandWord, showWord } from '../../domain/jobs/macros.js';
import { showCommand, type JobPlan } from '../../kinds/job-plan.js';
import type { RunFolder } from '../../store/run-folder.js';

/** Why the run's first job could not start, if that can be told from here. Later ones may use what it makes. */
export function missingProgram(run: RunFolder, plan: JobPlan | undefined): string | undefined {
  if (plan === undefined) return undefined;
  const { backend, setup, env, command, container, cwd = '.' } = plan.settings;
  const image = container && imageOf(run, container);
  if (image?.startsWith('/') && !existsSync(image))
    return `container names ${image}, which does not exist. Build it, or correct the path.`;
  if (backend.type !== 'local') return undefined;
  // The snapshot and the job's own folder are yet to be made.
  const today = { ...plan, macros: { ...plan.macros, named: { ...plan.macros.named, spec_dir: run.specDir } } };
  const folder = resolve(run.specDir, showWord(expandWord(cwd, today.macros), '', process.env));
  if (!folder.startsWith(run.dir + sep) && !existsSync(folder))
    return `cwd names ${folder}, which does not exist. Make it, or correct the path.`;
  if (setup !== undefined || 'PATH' in env || command[0]?.includes('${params.')) return undefined;

  const { PATH } = process.env;
  if (container)
    return findProgram('apptainer', PATH)
      ? undefined
      : 'apptainer was not found on PATH. Install it, or load it in "setup".';
  const argv = showCommand(today, pythonOn(PATH), process.env);
  const [program = '', script] = argv[0] === '/usr/bin/env' && !/^-|=/.test(argv[1] ?? '') ? argv.slice(1) : argv;
  if (findProgram(program, PATH, folder) === undefined) {
    if (existsSync(resolve(folder, program))) {
      return `The program ${program} cannot be run as it is. Make it executable and write it as a path (./name), or put its interpreter before it.`;
    }
    return `The program ${program} was not found${program.includes('/') ? '' : ' on PATH'}. Install it, correct the command, or load it in "setup".`;
  }
  const isScript = /(^|\/)python[\d.]*$/.test(program) && script?.endsWith('.py');
  if (!isScript || existsSync(resolve(folder, script ?? ''))) return undefined;
  return `The program ${script} was not found in ${folder}, where the command runs. Correct its path.`;
}
