import { Refusal } from '../../activities/backends/backend.js';
import { createBackend } from '../../activities/backends/index.js';
import { findProgram } from '../../activities/programs.js';
import { messageOf, UserError } from '../../domain/errors.js';
import { jobEnvironment } from '../../domain/jobs/environment.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import { nameBatch } from '../../store/batches.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';

/** Refuses a run that has a job which its scheduler could never start. Returns a warning where that is not known. */
export async function askSchedulers(home: Home, run: RunFolder): Promise<string[]> {
  const distinct = new Map(run.spec.jobs.map((job) => [JSON.stringify([job.backend, job.resources]), job]));
  const warnings = await Promise.all([...distinct.values()].map((settings) => ask(home, run, settings)));
  return [...new Set(warnings.flat())];
}

async function ask(home: Home, run: RunFolder, settings: JobSettings): Promise<string[]> {
  const environment = jobEnvironment(process.env);
  const backend = createBackend(settings, { home, run, environment, onExit: () => undefined });
  // A missing command has a message of its own.
  if (backend.programs.some((program) => findProgram(program, environment.PATH) === undefined)) return [];
  const attempts = [run.attempt({ key: 'job', attempt: 1 })];
  const job = `a ${settings.backend.type} job${asked(settings)}`;
  try {
    await backend.preflight?.({ name: nameBatch(run, attempts), attempts, settings });
    return [];
  } catch (error) {
    if (error instanceof Refusal) throw new UserError(`${run.name} has ${job} that can never start: ${error.message}`);
    return [`It is not known whether ${job} can ever start: ${messageOf(error)}`];
  }
}

/** Enough to tell one stage's job from another's. */
function asked({ resources: { nodes, cpus, gpus, memory } }: JobSettings): string {
  const amounts = Object.entries({ nodes, cpus, gpus, memory: memory && `${memory}MB` });
  const given = amounts.flatMap(([name, amount]) => (amount === undefined ? [] : `${name}: ${amount}`));
  return given.length > 0 ? ` (${given.join(', ')})` : '';
}
