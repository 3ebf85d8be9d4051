import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded, type Conclusion } from '../domain/lifecycle.js';
import type { Step } from '../domain/spec/campaign.js';
import { inOrder } from '../domain/spec/step-order.js';
import { recordTold, type CampaignRun } from '../kinds/campaign/decisions.js';
import { draftOf, specOf } from '../kinds/campaign/draft.js';
import { passOn } from '../kinds/campaign/pass-on.js';
import { planStep, recordFailure } from '../kinds/campaign/plan.js';
import { conclusionOf, type StepState } from '../kinds/campaign/rules/course.js';
import { planOf, readCourse, runOf, startedSteps, stepNamed } from '../kinds/campaign/steps.js';
import { handlerOf } from '../kinds/index.js';
import { needsWorkflow } from '../kinds/notices.js';
import { startRun } from '../kinds/start-run.js';
import { findRepeatedRun } from '../store/create-run.js';
import { hashText } from '../store/digests/hash.js';
import { releaseFolder } from '../store/held-folders.js';
import type { Home } from '../store/home.js';
import { guard, type Activity } from './guard.js';
import { endOrphanedJobs } from './runs/abandon.js';
import type { OpenRuns } from './runs/open-runs.js';

export interface Course {
  steps: { name: string; state: StepState; awaitsApproval?: boolean }[];
  /** In order, the steps that are to start and those that run, each with the revision of its journal. */
  due: { step: string; revision: number }[];
  conclusion?: Conclusion;
  /** Changes whenever the rest does, or the campaign's journal. */
  stamp: string;
}

/** A step's run, which needs a workflow. */
export interface Child {
  name: string;
  kind: string;
  workflowType: string;
}

export interface CampaignActivities {
  /** Passes the campaign's requests on to its steps, and waits until their journals give another course than `seen`. */
  awaitSteps: Activity<{ seen?: string }, Course>;
  /** Makes the step's run, with its inputs, unless that has been done. There is none while the step may not start. */
  planStep: Activity<{ step: string }, Child | undefined>;
}

const lookEveryMs = { least: 50, most: 1000 };

export function campaignActivities(home: Home, runs: OpenRuns): CampaignActivities {
  return {
    awaitSteps: guard(({ run: name, seen }, cancelled) =>
      runs.wait(name, cancelled, async (signal) => {
        for (let gapMs = lookEveryMs.least; ; gapMs = Math.min(lookEveryMs.most, gapMs * 1.1)) {
          const { run, launches } = runs.get(name);
          await passOn(run.as('campaign'));
          // A step that an earlier execution is still making must not be missed.
          const course = await launches(() => courseOf(run.as('campaign')));
          if (course.stamp !== seen) return course;
          await sleep(gapMs, undefined, { signal });
        }
      }),
    ),
    planStep: guard(({ run: name, step: typed }) => {
      const { run, launches } = runs.get(name);
      const campaign = run.as('campaign');
      return launches(() => openStep(home, campaign, stepNamed(campaign, typed)));
    }),
  };
}

function courseOf(campaign: CampaignRun): Course {
  const { phase, revision } = campaign.journal.controls();
  const [course, runs] = [readCourse(campaign, phase), startedSteps(campaign)];
  const due = inOrder(campaign.spec.steps).flatMap(({ name }) => {
    const [run, isDue] = [runs.get(name), course.some((step) => step.name === name && step.isDue)];
    return isDue || (run && needsWorkflow(run)) ? { step: name, revision: run?.journal.controls().revision ?? 0 } : [];
  });
  const steps = course.map(({ name, state, awaitsApproval }) => ({ name, state, awaitsApproval }));
  const conclusion = hasEnded(phase) ? { state: phase } : conclusionOf(course, phase);
  return { steps, due, conclusion, stamp: hashText(JSON.stringify([steps, due, revision])).slice(0, 16) };
}

async function openStep(home: Home, campaign: CampaignRun, step: Step): Promise<Child | undefined> {
  const isDue = (): boolean => readCourse(campaign).some(({ name, isDue }) => name === step.name && isDue);
  if (isDue()) await planStep(campaign, step);
  // Whatever is asked of the campaign from here on is passed to the step.
  const { revision } = campaign.journal.controls();
  if (isDue()) await createStep(home, campaign, step, revision);

  const run = runOf(campaign, step.name);
  if (run === undefined) return undefined;
  await passOn(campaign);
  await home.register(run, home.environmentOf(campaign));
  return { name: run.name, kind: run.spec.kind, workflowType: handlerOf(run).workflowType };
}

async function createStep(home: Home, campaign: CampaignRun, step: Step, revision: number): Promise<void> {
  const plan = planOf(campaign, step);
  if (plan === undefined) return;
  try {
    const file = specOf(
      campaign,
      step,
      Object.fromEntries(Object.entries(plan.inputs).map(([name, { value }]) => [name, value])),
    );
    const draft = draftOf(campaign, step, file, home.environmentOf(campaign));
    releaseFolder(draft.dir);
    if (home.folderOf(draft.name) === draft.dir) await endOrphanedJobs(home, draft.name).catch(() => undefined);
    await recordTold(campaign, step.name, revision);
    if (findRepeatedRun(home, draft) === undefined) await startRun(home, draft, file);
  } catch (error) {
    await recordFailure(campaign, step, plan.basis, error);
  }
}
