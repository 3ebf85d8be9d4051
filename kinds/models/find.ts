import pLimit from 'p-limit';
import pMap from 'p-map';
import { perRun } from '../../store/run-folder.js';
import { isForbidden, listModelFiles, lookAt, type FileLook } from './files.js';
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

/** Takes one look: checks the known models, and digests and records the files that have settled, oldest first. */
export function findModels(run: ModelRun): Promise<Found> {
  const watch = watchOf(run);
  return watch.looks(async () => {
    await pMap(readRoster(run).present, (model) => checkModel(run, model), { concurrency: 16 });
    const files = await unknownFiles(run);
    const now = Date.now();
    const candidates = files.map((file) => candidateOf(run, file, now, watch.candidates.get(file.path)));
    watch.candidates = new Map(candidates.map((candidate) => [candidate.path, candidate]));

    const settled = candidates.filter(({ settlesAt }) => settlesAt <= now);
    for (const candidate of oldestFirst(settled, run.spec.models.number)) await admit(run, candidate);
    const awaited = candidates.filter(({ settlesAt, hasChanged }) => settlesAt > now && !hasChanged);
    const next = awaited.reduce((soonest, { settlesAt }) => Math.min(soonest, settlesAt), Infinity);
    return { count: readRoster(run).models.length, settlesInMs: awaited.length > 0 ? next - now : undefined };
  });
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

async function admit(run: ModelRun, { path, stem, stamp }: UnknownFile): Promise<void> {
  const digest = await digestOf(path);
  if (digest === undefined || (await lookAt(path))?.stamp !== stamp) return;
  // A known file that changed in the middle of this look is left for the next, which reports it first.
  await modelLogOf(run).append((roster) => {
    const isKnown = roster.present.some((model) => model.path === path) || (digest === '' && roster.unreadableAt(path));
    return isKnown ? undefined : { type: 'seen', path, stem, digest, stamp };
  });
}
