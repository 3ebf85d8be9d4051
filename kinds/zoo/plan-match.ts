import { existsSync, renameSync } from 'node:fs';
import { UserError } from '../../domain/errors.js';
import { hashText } from '../../store/digests/hash.js';
import { noSuchJob, planSingleJob, type JobPlan } from '../job-plan.js';
import { checkModel } from '../models/intact.js';
import type { NamedFile } from '../models/preview.js';
import { readRoster } from '../models/roster.js';
import type { Model } from '../models/rules/roster.js';
import { readLeague, type ZooRun } from './league.js';
import { seedOf } from './ratings.js';

export const matchKeyPattern = /^(pair-\d+)\/([12])$/;

/** Who moves first and who second in a match that is being played. */
export function playersOf(run: ZooRun, key: string): [Model, Model] {
  const [, pair = '', side] = matchKeyPattern.exec(key) ?? [];
  const [one, other] = readLeague(run).playing[pair]?.models.map((name) => readRoster(run).named(name)) ?? [];
  if (one === undefined || other === undefined) throw noSuchJob(run);
  return side === '1' ? [one, other] : [other, one];
}

export async function planMatch(run: ZooRun, key: string): Promise<JobPlan> {
  const players = playersOf(run, key);
  for (const model of players) {
    await checkModel(run, model);
    if (model.lost) throw new UserError(`${model.name} was ${model.lost}`);
  }
  if (!run.spec.match.resumable) setAsideEarlierGames(run, key);
  return planWithPlayers(run, key, ...players);
}

export function planWithPlayers(run: ZooRun, key: string, first: NamedFile, second: NamedFile): JobPlan {
  return planSingleJob(run, key, run.spec.match, {
    first: first.path,
    second: second.path,
    first_name: first.name,
    second_name: second.name,
    games: BigInt(run.spec.games),
    seed: BigInt(`0x${hashText(`${seedOf(run)} ${key}`).slice(0, 7)}`),
  });
}

/** An attempt plays all of its games anew, so those that the last one left must not lie beside them. */
function setAsideEarlierGames(run: ZooRun, key: string): void {
  const ended = run.attempts(key).findLast((attempt) => attempt.verdict());
  if (ended && existsSync(ended.out) && !existsSync(`${ended.stem}.out`)) renameSync(ended.out, `${ended.stem}.out`);
}
