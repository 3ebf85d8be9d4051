import { plural } from '../../domain/text.js';
import type { GateSummary } from '../../kinds/zoo/summary.js';
import { html, type Html } from '../html.js';
import { badge, panel } from '../parts/blocks.js';
import { plainTable } from '../parts/table.js';
import { formatOutcomes, gateChart } from './charts.js';

const mostRulings = 8;
const columns = ['Model', 'Ruling', 'Against', 'Won, drawn, lost'].map((name) => ({ name }));

export function gatePanel({ challenge, rulings }: GateSummary, isOver: boolean): Html {
  const latest = rulings.slice(-mostRulings).reverse();
  const rows = latest.map(({ model, against, crowned, outcomes }) => [
    model,
    badge(crowned ? 'crowned' : 'rejected'),
    against ?? 'nobody',
    outcomes && formatOutcomes(outcomes),
  ]);
  const test = challenge
    ? html`<p>
          <b>${challenge.challenger}</b> ${isOver ? 'was left undecided against' : 'challenges'}
          <b>${challenge.champion}</b>: ${formatOutcomes(challenge.outcomes)}. The bar is the evidence
          ${isOver ? 'as the zoo ended' : 'so far'}.
        </p>
        ${gateChart(challenge)}`
    : html`<p class="quiet">${isOver ? 'No test was left undecided.' : 'No model is being tested.'}</p>`;
  return panel('Gate', [html`<div class="stack">${test}</div>`, rows.length > 0 && plainTable(columns, rows)], {
    note: latest.length < rulings.length && `The last ${latest.length} of ${plural(rulings.length, 'ruling')}`,
  });
}
