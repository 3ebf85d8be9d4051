import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded, type Conclusion } from '../domain/lifecycle.js';
import type { Step } from '../domain/spec/campaign.js';
import { inOrder } from '../domain/spec/step-order.js';
import { recordTold, type CampaignRun } from '../kinds/campaign/decisions.js';
import { draftOf, specOf } from '../kinds/campaign/draft.js';
import { passOn } from '../kinds/campaign/pass-on.js';
import { planStep, recordFailure } from '../kinds/campaign/plan.js';
import { conclusionOf, type StepState } from '../kinds/campaign/rules/course.js';
import { planOf, readCourse, runOf, startedSteps } from '../kinds/campaign/steps.js';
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
  /** In order, the steps that are to start and those that run with the revisions of their journals. */
  due: { step: string; revision?: number }[];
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
          await passOn(home, run.as('campaign'));
          // A step that an earlier execution is still making must not be missed.
          const course = await launches(() => courseOf(run.as('campaign')));
          if (course.stamp !== seen || course.due.some(({ revision }) => revision === undefined)) return course;
          await sleep(gapMs, undefined, { signal });
        }
      }),
    ),
    planStep: guard(({ run: name, step }) => {
      const { run, launches } = runs.get(name);
      return launches(() => openStep(home, run.as('campaign'), step));
    }),
  };
}

function courseOf(campaign: CampaignRun): Course {
  const { phase, revision } = campaign.journal.controls();
  const [course, runs] = [readCourse(campaign, phase), startedSteps(campaign)];
  const due = inOrder(campaign.spec.steps).flatMap(({ name }) => {
    const [run, isDue] = [runs.get(name), course.some((step) => step.name === name && step.isDue)];
    return isDue || (run && needsWorkflow(run)) ? { step: name, revision: run?.journal.controls().revision } : [];
  });
  const steps = course.map(({ name, state, awaitsApproval }) => ({ name, state, awaitsApproval }));
  const conclusion = hasEnded(phase) ? { state: phase } : conclusionOf(course, phase);
  return { steps, due, conclusion, stamp: hashText(JSON.stringify([steps, due, revision])).slice(0, 16) };
}

async function openStep(home: Home, campaign: CampaignRun, name: string): Promise<Child | undefined> {
  const whenDue = async (work: (held: CampaignRun, step: Step, revision: number) => Promise<void>): Promise<void> => {
    const [{ revision }, held] = [campaign.journal.controls(), campaign.asOf()];
    const step = held.spec.steps.find((step) => step.name === name);
    if (step && readCourse(held).some((step) => step.name === name && step.isDue)) await work(held, step, revision);
  };
  // Planning may take minutes, in which the campaign may be paused or amended.
  await whenDue(planStep);
  await whenDue((held, step, revision) => createStep(home, held, step, revision));

  const run = campaign.spec.steps.some((step) => step.name === name) ? runOf(campaign, name) : undefined;
  if (run === undefined) return undefined;
  await passOn(home, campaign);
  await home.register(run, home.environmentOf(campaign));
  return { name: run.name, kind: run.spec.kind, workflowType: handlerOf(run).workflowType };
}

/** Whatever is asked of the campaign after `revision` is passed on to the step. */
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
