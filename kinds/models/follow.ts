import { hasEnded, nextPhase } from '../../domain/lifecycle.js';
import { createOnce, exists, listFolder } from '../../store/files.js';
import { readFollowed } from '../../store/followed.js';
import { perRun, RunFolder } from '../../store/run-folder.js';

/** How the run that this one follows stands. Each time that it is opened again after an end, it begins another round. */
export interface Lead {
  name: string;
  round: number;
  /** A folder that cannot be seen says nothing, so its run has not ended. */
  state: 'open' | 'ended' | 'away';
}

const opened = perRun((): { run?: RunFolder } => ({}));

export function leadOf(run: RunFolder): Lead | undefined {
  const followed = 'models' in run.spec && run.spec.models.follows !== undefined ? readFollowed(run) : undefined;
  if (followed === undefined) return undefined;
  const { name, id, dir } = followed;
  const lead = exists(`${dir}/run.json`) ? (opened(run).run ??= RunFolder.open(dir)) : (opened(run).run = undefined);
  if (lead?.id !== id) {
    const seen = Math.max(0, ...lastLooks(run));
    return { name, round: Math.max(1, seen), state: lead || seen > 0 ? 'ended' : 'away' };
  }
  const ends = lead.journal.events().filter(({ type }) => type === 'end').length;
  return hasEnded(lead.journal.controls().phase)
    ? { name, round: ends, state: 'ended' }
    : { name, round: ends + 1, state: 'open' };
}

/** The rounds after whose end the run has looked for models once more. */
export function lastLooks(run: RunFolder): number[] {
  return listFolder(run.path('follows')).flatMap((name) => Number(/^looked-(\d+)$/.exec(name)?.[1]) || []);
}

export async function recordLastLook(run: RunFolder, { round }: Lead): Promise<void> {
  await createOnce(run.path('follows', `looked-${round}`), '');
}

/** Whether the run that it follows may have written models that it has yet to see, or may still write some. */
export function expectsModels(run: RunFolder, lead = leadOf(run)): boolean {
  return lead !== undefined && !(lead.state === 'ended' && lastLooks(run).includes(lead.round));
}

/** A follower that has come to its end goes on if its lead has been opened again, once for each time. */
export async function reopenIfOvertaken(run: RunFolder): Promise<void> {
  if (isOvertaken(run)) await run.journal.append({ type: 'reopen' }, `round ${leadOf(run)?.round}`);
}

export function isOvertaken(run: RunFolder): boolean {
  const lead = nextPhase(run.journal.controls().phase, { type: 'reopen' }) && leadOf(run);
  if (!lead || lead.round === 1 || !expectsModels(run, lead)) return false;
  return !run.journal.events().some(({ id }) => id === `round ${lead.round}`);
}

/** For `status`: the models that were gone before their turn, and a lead that cannot be seen. */
export function modelWarnings(run: RunFolder, missed: readonly string[]): string[] {
  const lead = leadOf(run);
  const [was, its] = missed.length === 1 ? ['was', 'its'] : ['were', 'their'];
  return [
    ...(missed.length > 0
      ? [
          `${missed.join(', ')} ${was} deleted before ${its} turn. Have the trainer keep more, lower settle, or raise concurrency.`,
        ]
      : []),
    ...(lead?.state === 'away'
      ? [`The folder of ${lead.name}, which it follows, cannot be seen. If that is gone for good, stop this run.`]
      : []),
  ];
}
