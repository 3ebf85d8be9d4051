import { amends, type Amendment } from '../../domain/lifecycle.js';
import { cannotChange } from '../../store/amendments.js';
import type { RunFolder } from '../../store/run-folder.js';

export function checkLeadIsKept(event: Amendment): void {
  if (amends(event, 'follows')) throw cannotChange('follows', 'it is tied to the run that wrote the models so far');
}

/** A run that its user has ended is taken up again only by a change to one of these keys. */
export function mayGoOn(run: RunFolder, event: Amendment, ...keys: string[]): boolean {
  return !['stopped', 'cancelled'].includes(run.journal.controls().phase) || amends(event, 'models', 'budget', ...keys);
}
