import { hasEnded } from '../../domain/lifecycle.js';
import type { Notice } from '../../domain/notices.js';
import type { CampaignSpec } from '../../domain/spec/campaign.js';
import { ranks } from '../../domain/spec/step-results.js';
import { noSuchJob } from '../job-plan.js';
import type { HandlerOf, KindHandler } from '../kind.js';
import { readDecisions, type CampaignRun } from './decisions.js';
import { chainOf, checkChain, passedOn } from './receipt.js';
import { approve, cancelStep, stepsToRetry } from './requests.js';
import { runOf, startedStep, startedSteps, stepNamed } from './steps.js';
import { describeCampaign, stepTable, summarizeCampaign, type CampaignSummary } from './summary.js';

/** A campaign launches no job. Its steps are runs of any kind, which it knows through their handlers. */
export function campaignHandler(handlerOf: HandlerOf): KindHandler<CampaignSpec, CampaignSummary> {
  return {
    workflowType: 'campaign',
    position: () => ({}),
    settingsOf: refuseJob,
    planJob: refuseJob,
    preview: () => ({ jobs: [], warnings: [] }),
    summarize: (run, _, glance) => summarizeCampaign(run, glance),
    describe: describeCampaign,
    export: stepTable,
    best(campaign, ranking) {
      const runs = [...startedSteps(campaign).values()];
      const run = runs.findLast(({ spec }) => ranks(spec)) ?? runs.findLast((run) => handlerOf(run).best !== undefined);
      return (run && handlerOf(run).best?.(run, ranking)) ?? [];
    },
    hasResult: (run, step) => hasEnded(runOf(run, stepNamed(run, step).name)?.journal.controls().phase ?? 'running'),
    receiptFacts: chainOf,
    notices: (run) => readDecisions(run).asked.map((step, index) => approvalNotice(run, step, index)),
    parts: {
      started: startedSteps,
      get: startedStep,
      checkChain,
      drafts: async (run) => (await import('./draft.js')).draftSteps(run),
      passedOn,
      areTold(run) {
        const { told } = readDecisions(run);
        return [...startedSteps(run).keys()].every((step) => (told.get(step) ?? 0) >= run.journal.controls().revision);
      },
    },
    amend: async (...args) => (await import('./amend.js')).amendCampaign(...args),
    retry: (run, only, again) => stepsToRetry(run, only, again, handlerOf),
    retriesOne: true,
    requests: { approve, cancelTrial: cancelStep },
  };
}

function refuseJob(run: CampaignRun): never {
  throw noSuchJob(run);
}

function approvalNotice({ name }: CampaignRun, step: string, index: number): Notice {
  const reason = `longhaul approve ${name} ${step}`;
  return {
    key: `approval-${index + 1}`,
    event: 'approval',
    state: 'running',
    news: `waits for approval of ${step}`,
    reason,
  };
}
