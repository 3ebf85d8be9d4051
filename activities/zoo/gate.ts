import { dirname } from 'node:path';
import { nextGateEntry } from '../../domain/zoo/succession.js';
import { makeFolder, readText, replaceFile } from '../../store/files.js';
import { championFile, entriesOf, readField, readLeague, type ZooRun } from '../../store/zoo/league.js';

/** Makes every ruling that the games allow, and keeps the champion's file true. Returns the number of crownings so far. */
export async function judgeChallengers(run: ZooRun): Promise<number> {
  while (await entriesOf(run).append((league) => nextGateEntry(run.spec, league, readField(run, league))));

  const { champion, rulings } = readLeague(run);
  const path = championFile(run);
  if (champion !== undefined && readText(path) !== `${champion}\n`) {
    await makeFolder(dirname(path));
    replaceFile(path, `${champion}\n`, { flush: true });
  }
  return rulings.filter(({ crowned }) => crowned).length;
}
