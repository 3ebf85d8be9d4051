import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { showCommand, type JobPlan } from '../../activities/jobs/plan.js';
import { findProgram, pythonOn } from '../../activities/programs.js';
import type { RunFolder } from '../../store/run-folder.js';

/** Why the run's first job could not start, if that can be told from here. Later ones may use what it makes. */
export function missingProgram(run: RunFolder, plan: JobPlan | undefined): string | undefined {
  if (plan === undefined) return undefined;
  const { backend, setup, env, command } = plan.settings;
  if (backend.type !== 'local' || setup !== undefined || 'PATH' in env || command[0]?.includes('${params.'))
    return undefined;

  const { PATH } = process.env;
  const python = pythonOn(PATH);
  const argv = showCommand(plan, python, process.env);
  const [program = '', script] = argv[0] === '/usr/bin/env' && !/^-|=/.test(argv[1] ?? '') ? argv.slice(1) : argv;
  if (findProgram(program, PATH, run.specDir) === undefined) {
    if (existsSync(resolve(run.specDir, program))) {
      return `The program ${program} cannot be run as it is. Make it executable and write it as a path (./name), or put its interpreter before it.`;
    }
    return `The program ${program} was not found${program.includes('/') ? '' : ' on PATH'}. Install it, correct the command, or load it in "setup".`;
  }
  const isScript = /(^|\/)python[\d.]*$/.test(program) && script?.endsWith('.py');
  if (!isScript || existsSync(resolve(run.specDir, script ?? ''))) return undefined;
  return `The program ${script} was not found in ${run.specDir}, where commands run. Correct its path.`;
}
