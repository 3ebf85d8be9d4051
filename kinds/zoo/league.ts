import { resolve } from 'node:path';
import { UserError } from '../../domain/errors.js';
import type { ZooSpec } from '../../domain/spec/zoo.js';
import { nearestWord } from '../../domain/text.js';
import { inFolders, NumberedLog } from '../../store/numbered-log.js';
import { perRun, type RunFolder } from '../../store/run-folder.js';
import { expectsModels, leadOf } from '../models/follow.js';
import { readRoster } from '../models/roster.js';
import type { LeagueEntry } from './rules/entries.js';
import { fieldOf, type Field } from './rules/field.js';
import { League, type SavedLeague } from './rules/league.js';

export type ZooRun = RunFolder<ZooSpec>;

export const leagueLogOf = perRun(
  (run: ZooRun) =>
    new NumberedLog<LeagueEntry, SavedLeague, League>(inFolders(run.dir, 'league'), (saved) => new League(saved)),
);

export function readLeague(run: ZooRun): League {
  return leagueLogOf(run).state();
}

export function readField(run: ZooRun, league = readLeague(run)): Field {
  return fieldOf(run.spec, run.journal.events(), readRoster(run), league, leadOf(run)?.round);
}

/** Records that the run which the zoo follows has ended, once all of its models are in. */
export async function closeIfComplete(run: ZooRun): Promise<void> {
  const lead = leadOf(run);
  if (lead === undefined || expectsModels(run, lead)) return;
  const { round } = lead;
  await leagueLogOf(run).append(({ closing }) => (closing?.round === round ? undefined : { type: 'closing', round }));
}

export function championFile(run: ZooRun): string {
  const file = run.spec.gate?.file;
  return file === undefined ? run.path('champion.txt') : resolve(run.specDir, file);
}

/** Puts a pair at the head of the queue, `times` over. */
export async function requestPair(run: ZooRun, first: string, second: string, times: number): Promise<void> {
  if (first === second) throw new UserError('A pair is two different models. Name another.');
  for (const name of [first, second]) checkPlayable(run, name);
  const pairs = Array.from({ length: times }, () => [first, second] as const);
  await leagueLogOf(run).append(() => ({ type: 'request', pairs }));
}

function checkPlayable(run: ZooRun, name: string): void {
  const { playable } = readField(run);
  if (playable.includes(name)) return;
  const model = readRoster(run).named(name);
  if (model?.lost === 'unreadable') throw new UserError(`${model.path} is unreadable. Change its permissions.`);
  if (model?.lost) throw new UserError(`${name} was ${model.lost}. Put ${model.path} back as it was.`);
  if (model) throw new UserError(`${name} was set aside. "longhaul retry ${run.name}" lets it play again.`);
  const nearest = nearestWord(name, playable);
  const advice = nearest ? `Did you mean ${nearest}?` : 'A model has a name once its file has settled.';
  throw new UserError(`${run.name} has no model named ${name}. ${advice}`);
}
