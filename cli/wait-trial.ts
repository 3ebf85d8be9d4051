import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../domain/errors.js';
import { formatNumber, formatParams } from '../domain/format.js';
import { keyFromUser, trialNumber } from '../domain/jobs/keys.js';
import { hasEnded } from '../domain/lifecycle.js';
import { trialTable, type ExportRow } from '../kinds/sweep/export.js';
import { readTrials } from '../kinds/sweep/trials.js';
import { Home } from '../store/home.js';
import { withController } from './control/service.js';
import { answer, type JsonOption } from './output.js';
import { ControllerLost } from './running/follow.js';

const [tickMs, ticksToDiagnose] = [200, 10];

/** Waits for one trial, even one that has yet to be made, and prints its row of `export`. */
export async function waitForTrial(name: string, typed: string, options: JsonOption): Promise<void> {
  const home = new Home();
  const [run, key] = [home.getRun(name).as('sweep'), keyFromUser(typed)];
  if (!/^trial-\d+$/.test(key) || trialNumber(key) === 0)
    throw new UserError(`${typed} is not a trial. Write it as 7 or trial-0007.`);
  const isOver = (): boolean =>
    hasEnded(run.journal.controls().phase) || readTrials(run)[trialNumber(key) - 1]?.result !== undefined;
  if (!isOver()) {
    await withController(home, async (controller) => {
      await controller.ensureWorkflow(run);
      for (let tick = 1; !isOver(); tick++, await sleep(tickMs)) {
        const fatal = tick % ticksToDiagnose === 0 && (await controller.diagnose(run).catch(() => undefined))?.fatal;
        if (fatal && !isOver())
          throw new ControllerLost(`${fatal} "longhaul wait ${name} ${typed}" takes the run up again.`);
      }
    });
  }
  const [row] = (await trialTable(run, key)).data as ExportRow[];
  if (row === undefined)
    throw new UserError(`${name} has ended without a ${key}. "longhaul export ${name}" lists its trials.`);
  const outcome = row.reason ?? (row.value === null ? '' : `${run.spec.metric?.name}=${formatNumber(row.value)}`);
  answer(options, row, () => `${key} ${row.state}${outcome && `: ${outcome}`} (${formatParams(row.params)})`);
  if (row.state !== 'completed' && row.state !== 'pruned') process.exitCode = 1;
}
