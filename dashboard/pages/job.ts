import { unitOf } from '../../domain/jobs/keys.js';
import { attemptHistory } from '../../store/attempt-history.js';
import type { RunFolder } from '../../store/run-folder.js';
import { latestVerdict } from '../../store/units.js';
import type { Page } from '../document.js';
import { html, type Content } from '../html.js';
import { pagesOf } from '../kinds.js';
import { heading, link, notice } from '../parts/blocks.js';
import { controls } from '../parts/controls.js';
import { jobFacts } from '../parts/job-facts.js';
import { jobPanels, jobsPanel } from '../parts/job.js';
import { logPanel } from '../parts/log.js';
import { isFailure } from '../parts/table.js';
import type { Site } from '../site.js';

/** The page of a trial, or of whatever jobs lie at or under `key`. Undefined if there is no such thing. */
export async function jobPage(
  run: RunFolder,
  key: string,
  site: Site,
  findUnit = pagesOf[run.spec.kind].units?.(run),
): Promise<Page | undefined> {
  const [trial, unit] = [findUnit?.(key), unitOf(key)];
  const keys = trial?.jobs ?? run.jobKeys(key);
  const current = currentJob(run, keys);
  const last = current === undefined ? undefined : attemptHistory(run, current).at(-1);
  const standing = trial ?? last;
  if (standing === undefined) return undefined;

  const { state, reason } = standing;
  const log = logPanel(run, current ?? key, site);
  const back = link(run.name, site.runUrl(run.name));
  return {
    title: `${key} · ${run.name}`,
    trail: [back, ...(unit === key ? [] : [link(unit, site.jobUrl(run.name, unit))]), key],
    body: [
      heading({
        title: key,
        state,
        detail: html`Part of ${back} · ${run.jobPath(key)}`,
        controls: controls(site, run.name, trial?.actions ?? [], key),
        notices: reason ? explain(state, reason) : undefined,
      }),
      // Whoever follows a failure here has come for its log.
      isFailure(state) && log,
      await (trial?.panels(site) ?? jobFacts(run, current ?? key, site)),
      keys.some((inner) => inner !== key) && jobsPanel(trial ? 'Stages' : 'Jobs', run, keys, site),
      jobPanels(run, current ?? key, site),
      !isFailure(state) && log,
    ],
  };
}

/** The job that a reader most wants to see: one that has not ended, else one that went wrong, else the last. */
export function currentJob(run: RunFolder, keys: readonly string[]): string | undefined {
  const outcomes = keys.map((key) => latestVerdict(run, key)?.outcome);
  const [live, wrong] = [outcomes.indexOf(undefined), outcomes.findLastIndex((outcome) => outcome !== 'succeeded')];
  return keys.at(live >= 0 ? live : wrong);
}

export function explain(state: string, reason: string): Content {
  if (state === 'pending' || state === 'waiting') return notice('accent', html`<b>Why it waits:</b> ${reason}`);
  if (state === 'completed') return notice('warn', html`<b>Why it is not ranked:</b> it ${reason}`);
  return notice(state === 'pruned' || state === 'cancelled' ? 'warn' : 'bad', html`<b>Why it ended:</b> ${reason}`);
}
