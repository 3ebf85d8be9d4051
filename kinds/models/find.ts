import pLimit from 'p-limit';
import pMap from 'p-map';
import { exists } from '../../store/files.js';
import { perRun } from '../../store/run-folder.js';
import { isForbidden, listModelFiles, lookAt, type FileLook } from './files.js';
import { expectsModels, leadOf, recordLastLook } from './follow.js';
import { checkModel, digestOf } from './intact.js';
import { readRoster, modelLogOf, type ModelRun } from './roster.js';
import { oldestFirst, type Model } from './rules/roster.js';

export interface Found {
  /** How many models the run has ever known. */
  count: number;
  /** When the next file will have settled, if any is on its way to. One that was seen to change is not waited for. */
  settlesInMs?: number;
}

interface Candidate extends FileLook {
  path: string;
  stem: string;
  settlesAt: number;
  hasChanged: boolean;
}

/** A file's own time is set by another machine's clock, and is believed only this far back. */
const clockSkewMs = 60_000;

const watchOf = perRun(() => ({ looks: pLimit(1), candidates: new Map<string, Candidate>() }));

/**
 * Takes one look: checks the known models, and digests and records the files that have settled, oldest first. Once the
 * run that it follows has ended, every file has.
 */
export function findModels(run: ModelRun): Promise<Found> {
  const watch = watchOf(run);
  return watch.looks(async () => {
    const lead = leadOf(run);
    const isLast = lead?.state === 'ended' && expectsModels(run, lead);
    await pMap(readRoster(run).present, (model) => checkModel(run, model), { concurrency: 16 });
    const files = await unknownFiles(run);
    const now = Date.now();
    const candidates = files.map((file) => candidateOf(run, file, now, watch.candidates.get(file.path)));
    await recordMissed(run, [...watch.candidates.values()], candidates);
    watch.candidates = new Map(candidates.map((candidate) => [candidate.path, candidate]));

    const settled = oldestFirst(
      candidates.filter(({ settlesAt }) => isLast || settlesAt <= now),
      run.spec.models.number,
    );
    // A trainer deletes its oldest checkpoint first, whatever their names.
    if (lead) settled.sort((a, b) => a.changedAt - b.changedAt);
    for (const candidate of settled) if (await admit(run, candidate)) watch.candidates.delete(candidate.path);
    if (isLast && watch.candidates.size === 0) await recordLastLook(run, lead);
    const awaited = candidates.filter(({ settlesAt, hasChanged }) => !isLast && settlesAt > now && !hasChanged);
    const next = awaited.reduce((soonest, { settlesAt }) => Math.min(soonest, settlesAt), Infinity);
    return { count: readRoster(run).models.length, settlesInMs: awaited.length > 0 ? next - now : undefined };
  });
}

/** Records the files that were on their way to being models at the last look, and have gone. One that was renamed has not. */
async function recordMissed(run: ModelRun, before: readonly Candidate[], now: readonly Candidate[]): Promise<void> {
  const here = new Set(now.flatMap(({ path, identity }) => [path, identity]));
  const absent = before.filter(({ path, identity }) => !here.has(path) && !here.has(identity));
  for (const { path, stem, stamp } of oldestFirst(absent, run.spec.models.number))
    if (!exists(path)) await modelLogOf(run).append(() => ({ type: 'missed', path, stem, digest: '', stamp }));
}

type UnknownFile = Omit<Candidate, 'settlesAt' | 'hasChanged'>;

/** The files that match the spec, and are not known to be those of a model. One that stays unreadable is no news. */
export async function unknownFiles(run: ModelRun): Promise<UnknownFile[]> {
  const roster = readRoster(run);
  const stamps = new Map(roster.present.map(({ path, stamp }) => [path, stamp]));
  const describe = async (file: { path: string; stem: string }): Promise<UnknownFile[]> => {
    const look = await lookAt(file.path);
    if (look === undefined || look.stamp === stamps.get(file.path)) return [];
    return roster.unreadableAt(file.path) && (await isForbidden(file.path)) ? [] : [{ ...file, ...look }];
  };
  return (await pMap(await listModelFiles(run), describe, { concurrency: 16 })).flat();
}

function candidateOf(run: ModelRun, file: UnknownFile, now: number, before: Candidate | undefined): Candidate {
  if (before?.stamp === file.stamp) return before;
  const stillSince = before ? now : Math.min(now, file.changedAt + clockSkewMs);
  return { ...file, settlesAt: stillSince + run.spec.models.settle * 1000, hasChanged: before !== undefined };
}

/** Takes a model that was unreadable back at once, if it can be read now. */
export async function readAgain(run: ModelRun, { path, stem }: Model): Promise<void> {
  const look = await lookAt(path);
  if (look) await admit(run, { path, stem, ...look });
}

/** Says whether the file held still while it was digested. */
async function admit(run: ModelRun, { path, stem, stamp }: UnknownFile): Promise<boolean> {
  const digest = await digestOf(path);
  if (digest === undefined || (await lookAt(path))?.stamp !== stamp) return false;
  // A known file that changed in the middle of this look is left for the next, which reports it first.
  await modelLogOf(run).append((roster) => {
    const isKnown = roster.present.some((model) => model.path === path) || (digest === '' && roster.unreadableAt(path));
    return isKnown ? undefined : { type: 'seen', path, stem, digest, stamp };
  });
  return true;
}
