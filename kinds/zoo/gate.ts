import { dirname } from 'node:path';
import { makeFolder, readText, replaceFile } from '../../store/files.js';
import { championFile, leagueLogOf, readField, readLeague, type ZooRun } from './league.js';
import { rateModels } from './rate.js';
import { nextGateEntry } from './rules/succession.js';

/** Makes every ruling that the games allow, and keeps the champion's file true. Returns the number of crownings so far. */
export async function judgeChallengers(run: ZooRun): Promise<number> {
  const { players } = await rateModels(run);
  while (await leagueLogOf(run).append((league) => nextGateEntry(run.spec, league, readField(run, league), players)));

  const { champion, rulings } = readLeague(run);
  const path = championFile(run);
  if (champion !== undefined && readText(path) !== `${champion}\n`) {
    await makeFolder(dirname(path));
    replaceFile(path, `${champion}\n`, { flush: true });
  }
  return rulings.filter(({ crowned }) => crowned).length;
}
