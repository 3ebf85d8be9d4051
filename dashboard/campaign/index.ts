import type { CampaignSpec } from '../../domain/spec/campaign.js';
import type { CampaignRun } from '../../kinds/campaign/decisions.js';
import { startedSteps } from '../../kinds/campaign/steps.js';
import { describeCampaign, type CampaignSummary } from '../../kinds/campaign/summary.js';
import type { Row } from '../explore/rows.js';
import { formatValue } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import type { KindPages } from '../kind.js';
import { badge, link, panel, progressBar } from '../parts/blocks.js';
import { actionButton } from '../parts/controls.js';
import { logPanel } from '../parts/log.js';
import { outcomeCells, sortableTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { stepGraph } from './graph.js';

type Step = CampaignSummary['steps'][number] & { href?: string; logUrl: () => string };

const columns = ['Step', 'State', 'Kind', 'Progress', 'Result', 'Inputs', 'Reason'].map((name) => ({ name }));

export const campaignPages: KindPages<CampaignSpec, CampaignSummary> = {
  glance: (summary) => ({
    ...describeCampaign(summary),
    failures: summary.steps.filter(({ state }) => state === 'failed').length,
  }),
  panels,
  // On a phone, a step's own button may be far along the graph.
  notices: ({ name: campaign, steps }, site) =>
    steps.map(
      ({ name, awaitsApproval }) =>
        awaitsApproval &&
        html`<div class="notice warn on-phones">
          ${name} needs approval. ${actionButton(site, campaign, 'approve', name)}
        </div>`,
    ),
};

function panels(campaign: CampaignRun, { steps: rows, failedStep }: CampaignSummary, site: Site): Content {
  const runs = startedSteps(campaign);
  const steps = rows.map((step): Step => {
    const run = runs.get(step.name);
    const { job } = run?.journal.events().findLast((event) => event.type === 'end') ?? {};
    const href = run && site.runUrl(run.name);
    const reason = step.state === 'waiting' && step.reason?.startsWith('for ') ? `waits ${step.reason}` : step.reason;
    return {
      ...step,
      reason,
      href,
      logUrl: () => (job ? site.logUrl(step.run, job) : (href ?? site.runUrl(campaign.name))),
    };
  });
  const failed = [...runs.values()].find(({ name }) => name === failedStep?.run);
  const nodes = steps.map((step) => ({ ...step, needs: step.after, card: card(campaign, step, site) }));
  return [
    failed && failedStep && logPanel(failed, failedStep.job, site),
    panel('Graph', stepGraph(nodes), {
      note: steps.some(({ follows }) => follows) && 'A step follows the one that a dashed line comes from',
    }),
    panel('Steps', sortableTable({ columns, rows: steps.map(row) }, { example: 'failed' }), { isMain: true }),
  ];
}

function card({ name: campaign }: CampaignRun, step: Step, site: Site): Html {
  const { name, href, kind, state, share, progress, result, reason, awaitsApproval } = step;
  const news = (state === 'failed' ? reason : result) ?? reason ?? progress;
  const shown = awaitsApproval ? 'needs approval' : state;
  return html`<div class="card" role="group" aria-label="${name}" data-state="${shown}">
    <header><b title="${name}">${link(name, href)}</b> ${badge(shown)}</header>
    <p class="quiet" title="${news}">
      ${kind}${news && html` · ${link(news, state === 'failed' ? step.logUrl() : undefined)}`}
    </p>
    ${awaitsApproval ? actionButton(site, campaign, 'approve', name) : share !== undefined && progressBar(share)}
  </div>`;
}

function row({ name, href, kind, state, progress = '', result = '', inputs, reason, logUrl }: Step): Row {
  const [badge, why] = outcomeCells(state, reason, logUrl);
  const given = Object.entries(inputs).map(([input, { from, value }]) =>
    value === undefined ? `${input} from ${from}` : `${input}=${formatValue(value)}`,
  );
  return [{ text: name, href }, badge, kind, progress, result, given.join(', '), why];
}
