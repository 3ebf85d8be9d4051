import type { CampaignSpec } from '../../domain/spec/campaign.js';
import { describeCampaign, type CampaignSummary } from '../../kinds/campaign/summary.js';
import type { KindPages } from '../kind.js';
import { badge, link, panel } from '../parts/blocks.js';
import { plainTable } from '../parts/table.js';

export const campaignPages: KindPages<CampaignSpec, CampaignSummary> = {
  glance: describeCampaign,
  panels: (_run, { steps }, site) =>
    panel(
      'Steps',
      plainTable(
        ['Step', 'Kind', 'State', 'Progress', 'Result', 'Reason'].map((name) => ({ name })),
        steps.map(({ name, run, dir, kind, state, progress, result, reason }) => [
          link(name, dir === undefined || site.live === undefined ? undefined : site.runUrl(run)),
          kind,
          badge(state),
          progress,
          result,
          reason,
        ]),
      ),
    ),
};
