import { hasEnded, nextPhase, type Phase } from '../../domain/lifecycle.js';
import { html, type Content, type Html } from '../html.js';
import type { Action, Site } from '../site.js';

const wording: Record<Action, { label: string; hint: string }> = {
  pause: { label: 'Pause', hint: 'Start nothing new' },
  resume: { label: 'Resume', hint: 'Go on' },
  stop: { label: 'Stop', hint: 'Let what is running finish, then end' },
  cancel: { label: 'Cancel', hint: 'Kill what is running' },
  retry: { label: 'Retry', hint: 'Run what failed again, with the same values' },
  approve: { label: 'Approve', hint: 'Let this step start' },
};

/** What can be asked of a run in this phase. */
export function runActions(phase: Phase, hasWorkToRetry: boolean): Action[] {
  const steering = (['pause', 'resume', 'stop', 'cancel'] as const).filter((type) => nextPhase(phase, { type }));
  return hasWorkToRetry && canRetry(phase) ? ['retry', ...steering] : steering;
}

export function trialActions(phase: Phase, state: string): Action[] {
  if (state === 'pending' || state === 'running') return hasEnded(phase) ? [] : ['cancel'];
  return state !== 'completed' && canRetry(phase) ? ['retry'] : [];
}

export function controls(site: Site, run: string, actions: readonly Action[], trial?: string): Content {
  const buttons = actions.map((action) => actionButton(site, run, action, trial));
  return site.live && html`<div class="controls">${buttons}${temporalLink(site.live.temporalUrl(run))}</div>`;
}

export function actionButton({ live }: Site, run: string, action: Action, unit?: string): Content {
  if (live === undefined) return undefined;
  const { label, hint } = wording[action];
  const question = action === 'cancel' && html`data-question="Cancel ${unit ?? run}? Its jobs will be killed."`;
  return html`<form method="post" action="${live.actionUrl(run, action, unit)}" ${question}>
    <button value="${action}" title="${hint}">${label}</button>
  </form>`;
}

function temporalLink(url: string | undefined): Html {
  const advice = 'Start the service with "longhaul up". For your own cluster, set LONGHAUL_TEMPORAL_UI.';
  return url === undefined
    ? html`<span class="button" aria-disabled="true" title="${advice}">Temporal's UI is not up</span>`
    : html`<a class="button" href="${url}" target="_blank" rel="noreferrer">Open in Temporal ↗</a>`;
}

function canRetry(phase: Phase): boolean {
  return nextPhase(phase, { type: 'retry', units: [], attempts: [] }) !== undefined;
}
