import { UserError } from '../../domain/errors.js';
import { controlsAfter, hasEnded, hasEndedEarly, type Amendment, type RunEvent } from '../../domain/lifecycle.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { amendPart } from '../amend.js';
import { handlerOf } from '../index.js';
import { reopenIfOvertaken } from '../models/follow.js';
import { recordRequest } from '../requests.js';
import { changeOfStep } from './amend.js';
import { readDecisions, recordTold, type CampaignRun } from './decisions.js';
import { eventId, startedSteps, wasStoppedBy } from './steps.js';

/** Tells each step what has been asked of the campaign since it started, once and in order. */
export async function passOn(home: Home, campaign: CampaignRun): Promise<void> {
  const events = [...campaign.journal.events()];
  for (const [step, run] of startedSteps(campaign)) {
    for (let number = (readDecisions(campaign).told.get(step) ?? 0) + 1; number <= events.length; number++) {
      const [event, hadEnded] = [events[number - 1] as RunEvent, hasEnded(run.journal.controls().phase)];
      const told =
        event.type === 'amend' ? amend(home, campaign, step, run, event) : tell(campaign, step, run, event, number);
      const refusal = await told.then(() => undefined, refusalOf);
      // A step that is opened again during a pause is paused too.
      if (hadEnded && controlsAfter(events.slice(0, number)).phase === 'paused')
        await run.journal.append({ type: 'pause' });
      await recordTold(campaign, step, number, refusal);
    }
    if (campaign.journal.controls().phase === 'running') await reopenIfOvertaken(run);
  }
}

async function tell(
  campaign: CampaignRun,
  step: string,
  run: RunFolder,
  event: RunEvent,
  number: number,
): Promise<void> {
  const [{ type }, { phase }, id] = [event, run.journal.controls(), eventId(campaign, number)];
  if (type === 'pause' || type === 'stop' || type === 'cancel') await run.journal.append({ type }, id);
  if (event.type === 'retry' && event.units.includes(step)) await retry(run, id);
  // A step that the user has stopped by its own name stays stopped.
  if (type === 'resume' && (phase === 'paused' || wasStoppedBy(campaign, run)))
    await (phase === 'stopped' ? retry(run, id) : run.journal.append({ type }, id));
}

/** A step that was ended early with nothing failed is opened all the same, to end as it now stands. */
async function retry(run: RunFolder, id: string): Promise<void> {
  if (handlerOf(run).retry(run).units.length > 0) await recordRequest(run, { type: 'retry', id });
  else if (hasEndedEarly(run.journal.controls().phase))
    await run.journal.append({ type: 'retry', units: [], attempts: [] }, id);
}

/** A step that has the change already finds nothing to amend. */
async function amend(home: Home, campaign: CampaignRun, step: string, run: RunFolder, event: Amendment): Promise<void> {
  const change = changeOfStep(campaign.asOf(event.revision - 1), campaign.asOf(event.revision), event, step, run);
  if (change === undefined) return;
  const shell = home.environmentOf(campaign);
  await amendPart(home, run, change, { shell });
  await home.register(run, shell);
  if (run.spec.kind === 'campaign') await passOn(home, run.as('campaign'));
}

/** The command has checked the request, so this is rare, and has no one to answer to. It is shown by `status`. */
function refusalOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  throw error;
}
