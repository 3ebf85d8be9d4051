import { UserError } from '../../domain/errors.js';
import { hasEndedEarly, type RunEvent } from '../../domain/lifecycle.js';
import type { RunFolder } from '../../store/run-folder.js';
import { handlerOf } from '../index.js';
import { reopenIfOvertaken } from '../models/follow.js';
import { recordRequest } from '../requests.js';
import { readDecisions, recordTold, type CampaignRun } from './decisions.js';
import { eventId, startedSteps, wasStoppedBy } from './steps.js';

/** Tells each step what has been asked of the campaign since it started, once and in order. */
export async function passOn(campaign: CampaignRun): Promise<void> {
  const events = [...campaign.journal.events()];
  for (const [step, run] of startedSteps(campaign)) {
    for (let number = (readDecisions(campaign).told.get(step) ?? 0) + 1; number <= events.length; number++) {
      await tell(campaign, step, run, events[number - 1] as RunEvent, eventId(campaign, number));
      await recordTold(campaign, step, number);
    }
    if (campaign.journal.controls().phase === 'running') await reopenIfOvertaken(run);
  }
}

async function tell(campaign: CampaignRun, step: string, run: RunFolder, event: RunEvent, id: string): Promise<void> {
  const { type } = event;
  const { phase } = run.journal.controls();
  if (type === 'pause' || type === 'stop' || type === 'cancel') await run.journal.append({ type }, id);
  if (type === 'retry' && event.units.includes(step)) await retry(run, id);
  // A step that the user has stopped by its own name stays stopped.
  if (type === 'resume' && (phase === 'paused' || wasStoppedBy(campaign, run)))
    await (phase === 'stopped' ? retry(run, id) : run.journal.append({ type }, id));
}

/** A step that was ended early with nothing failed is opened all the same, to end as it now stands. */
async function retry(run: RunFolder, id: string): Promise<void> {
  try {
    if (handlerOf(run).retry(run).units.length > 0) await recordRequest(run, { type: 'retry', id });
    else if (hasEndedEarly(run.journal.controls().phase))
      await run.journal.append({ type: 'retry', units: [], attempts: [] }, id);
  } catch (error) {
    // It stays as it ended, and so the campaign ends again.
    if (!(error instanceof UserError)) throw error;
  }
}
