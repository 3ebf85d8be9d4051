import type { Home } from '../../store/home.js';
import { killJobsWritingTo } from '../../store/processes.js';
import { createBackend, queueName } from '../backends/index.js';

/** Ends the jobs of a run whose folder is gone, by the home's copy of its record. They would write to its successor. */
export async function endOrphanedJobs(home: Home, name: string): Promise<void> {
  const [dir, run] = [home.folderOf(name), home.recordOf(name)];
  if (dir !== undefined) killJobsWritingTo(`${dir}/jobs`);
  if (run === undefined) return;
  const context = { home, run, environment: home.environmentOf(run), onExit: (): void => undefined };
  const queues = new Map(run.spec.jobs.map((settings) => [queueName(settings), settings]));
  for (const settings of queues.values()) await createBackend(settings, context).cancelAll?.();
}
