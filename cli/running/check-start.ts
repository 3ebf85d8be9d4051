import { UserError } from '../../domain/errors.js';
import { checkUntilIsAhead } from '../../kinds/budget.js';
import { handlerOf } from '../../kinds/index.js';
import type { PartDraft } from '../../kinds/kind.js';
import { inPart } from '../../kinds/check-parts.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { askSchedulers } from './ask-schedulers.js';
import { missingProgram } from './preflight.js';

/** Refuses a run that could not start, or that has a step which could not, and gives the warnings of them all. */
export async function checkStart(home: Home, draft: RunFolder, isFirst = true): Promise<string[]> {
  if (isFirst) checkUntilIsAhead(draft);
  await handlerOf(draft).takeIn?.(draft, home);
  const { jobs, warnings } = await handlerOf(draft).preview(draft, 1);
  const problem = missingProgram(draft, jobs[0]);
  if (problem !== undefined && isFirst) throw new UserError(problem);
  // An earlier step may make the models and the programs that a later one needs.
  const all = [...warnings, ...(problem === undefined ? [] : [problem]), ...(await askSchedulers(home, draft))];
  for (const part of (await handlerOf(draft).parts?.drafts(draft)) ?? []) {
    if (hasCompleted(part)) continue;
    const own = await inPart(part, () => checkStart(home, part.draft, isFirst && part.isFirst));
    all.push(...[...own, ...partWarnings(part)].map((warning) => `${part.name}: ${warning}`));
  }
  return all;
}

/** An amendment of its campaign is checked too, and what such a step once read may be gone. */
function hasCompleted({ draft }: PartDraft): boolean {
  return draft.journal.controls().phase === 'completed';
}

export function partWarnings(part: PartDraft | undefined): string[] {
  if (part?.draft.spec.output === undefined) return [];
  return ['A step lies in its campaign\'s folder, so its own "output" is not used. Set the campaign\'s.'];
}
