import { nextPhase } from '../../domain/lifecycle.js';
import { isBudgetSpent } from '../../kinds/budget.js';
import { handlerOf } from '../../kinds/index.js';
import type { RunFolder } from '../../store/run-folder.js';

/** Opens a finished run again if it has new work. One that the user paused, stopped or cancelled is left as it is. */
export async function reopenForNewWork(run: RunFolder): Promise<void> {
  const { phase, revision } = run.journal.controls();
  if (nextPhase(phase, { type: 'reopen' }) === undefined || isBudgetSpent(run)) return;
  const reopening = await handlerOf(run).newWork?.find(run);
  if (reopening) await run.journal.appendAfter(revision, reopening);
}
