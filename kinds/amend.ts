import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { UserError } from '../domain/errors.js';
import { hasEnded, type Amendment } from '../domain/lifecycle.js';
import type { Difference } from '../domain/spec/overrides.js';
import { checkFixedKeys, recordAmendment } from '../store/amendments.js';
import { changeOfCode, checkCodeHasScripts, takeCode } from '../store/code/amend.js';
import type { Home } from '../store/home.js';
import { revise, type Edit } from '../store/revise.js';
import type { RunFolder } from '../store/run-folder.js';
import { effectsOnJobs, environmentChange } from './amend-effects.js';
import { budgetEffects, checkUntilIsAhead, isBudgetSpent } from './budget.js';
import { inPart } from './check-parts.js';
import { handlerOf } from './index.js';
import type { PartChange, RehearsePart } from './kind.js';
import { readNotices } from './notices.js';
import { freezeSources } from './start-run.js';

export interface AmendRequest extends Edit {
  /** Take the code as it is now. */
  code?: boolean;
  /** Take these variables. */
  shell?: NodeJS.ProcessEnv;
  dryRun?: boolean;
  /** May refuse what could not start, and gives warnings. */
  check?(after: RunFolder): Promise<string[]>;
}

export interface Amended {
  revision: number;
  changes: Difference[];
  /** What follows from them, in sentences. */
  effects: string[];
  warnings: string[];
  goesOn: boolean;
}

/** Changes a run's spec. It is worked out again if the run moves on meanwhile, so two at once apply one after the other. */
export async function amendRun(home: Home, run: RunFolder, request: AmendRequest): Promise<Amended> {
  const variables = request.shell ? environmentChange(home.environmentOf(run), request.shell) : [];
  for (;;) {
    const amended = await tryToAmend(home, run, request, variables);
    if (amended) return amended;
  }
}

/** `shell` has the variables of the run that it is a part of. */
export function amendPart(
  home: Home,
  part: RunFolder,
  { whole, code, takesShell }: PartChange,
  { shell, dryRun }: Pick<AmendRequest, 'shell' | 'dryRun'>,
): Promise<Amended> {
  return amendRun(home, part, { whole, code, shell: takesShell ? shell : undefined, dryRun });
}

/** A campaign's code is that of its steps. One that has yet to start takes the code as it is then. */
async function changeOfAllCode(home: Home, before: RunFolder, after: RunFolder): Promise<Difference[]> {
  const parts = handlerOf(before).parts?.started(before);
  if (parts === undefined) return changeOfCode(home, before, after);
  const changed = [];
  for (const [name, part] of parts)
    if (part.journal.controls().phase !== 'completed' && (await changeOfAllCode(home, part, part)).length > 0)
      changed.push(name);
  return changed.length > 0 ? [{ key: '--code', after: changed.join(' ') }] : [];
}

async function tryToAmend(
  home: Home,
  run: RunFolder,
  request: AmendRequest,
  variables: Difference[],
): Promise<Amended | undefined> {
  const { phase, revision: events } = run.journal.controls();
  if (phase === 'cancelling') throw new UserError(`${run.name} is being cancelled. Amend it once it has ended.`);
  const before = run.asOf();
  const { after, sources } = revise(before, request);
  checkFixedKeys(before.spec, after.spec);
  if (after.spec.limits?.until !== before.spec.limits?.until) checkUntilIsAhead(after);
  const changes = (after.record.changes = [
    ...(after.record.changes ?? []),
    ...(request.code ? await changeOfAllCode(home, before, after) : []),
    ...variables,
  ]);
  if (changes.length === 0) return { revision: before.revision, changes, effects: [], warnings: [], goesOn: false };

  const [{ revision }, changed] = [after, [...new Set(changes.map(({ key }) => key.split('.', 1)[0] as string))]];
  const key = `${revision}-${randomBytes(3).toString('hex')}`;
  const event: Amendment = { type: 'amend', revision, key, changed, units: [], attempts: [] };
  if (!changed.includes('--code')) checkCodeHasScripts(before, after);
  const rehearse: RehearsePart = (name, part, change) =>
    inPart({ name }, () => amendPart(home, part, change, { shell: request.shell, dryRun: true }));
  const own = (await handlerOf(run).amend?.(before, after, event, rehearse)) ?? { effects: [] };
  const warnings = (await request.check?.(after)) ?? [];
  const isHeldBack = hasEnded(phase) && own.goesOn === true && !own.needsNoBudget && isBudgetSpent(after);
  const goesOn = own.goesOn === true && !isHeldBack;
  const effects = [
    ...own.effects,
    ...effectsOnJobs(before, after, changed),
    ...(changed.includes('budget') ? budgetEffects(after) : []),
    ...(isHeldBack ? ['But the budget has no room for more, so that waits until it is raised.'] : []),
    ...(hasEnded(phase) ? [goesOn ? `${run.name} goes on.` : `${run.name} stays ${phase}.`] : []),
  ];
  const amended = { revision, changes, effects, warnings, goesOn };
  if (request.dryRun) return amended;

  const { units = [], keys = [] } = (goesOn && own.retry) || {};
  const attempts = keys.flatMap((job) => run.attempts(job).at(-1)?.id ?? []);
  const code = changed.includes('--code') ? await takeCode(after, key) : undefined;
  if (before.spec.notify === undefined && after.spec.notify)
    after.record.untold = [...(before.record.untold ?? []), ...readNotices(before).map((notice) => notice.key)];
  await freezeSources(home, after);
  await own.prepare?.();
  if (request.shell) home.replaceEnvironment(run, request.shell);
  if (await recordAmendment(after, { ...event, goesOn, units, attempts, code }, { events, sources })) return amended;
  rmSync(run.amendmentPath(key), { force: true });
  return undefined;
}
