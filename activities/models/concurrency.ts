import type { ModelRun } from '../../store/models/roster.js';

export function concurrencyOf(run: ModelRun): number {
  const change = run.journal.events().findLast((event) => event.type === 'concurrency');
  return change?.limit ?? run.spec.concurrency ?? run.record.concurrency;
}
