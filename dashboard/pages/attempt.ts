import { attemptHistory } from '../../store/attempt-history.js';
import type { RunFolder } from '../../store/run-folder.js';
import type { Page } from '../document.js';
import { html } from '../html.js';
import { heading, link } from '../parts/blocks.js';
import { attemptsPanel } from '../parts/job.js';
import { logPanel } from '../parts/log.js';
import type { Site } from '../site.js';
import { currentJob, explain } from './job.js';

/** The log of one attempt or, with no `number`, the one that tells most of the jobs at or under `key`. */
export function attemptPage(run: RunFolder, key: string, number: number | undefined, site: Site): Page {
  const job = currentJob(run, run.jobKeys(key)) ?? key;
  const history = attemptHistory(run, job);
  const { attempt, state = 'unknown', reason } = (number === undefined ? history.at(-1) : history[number - 1]) ?? {};
  const [back, up] = [link(run.name, site.runUrl(run.name)), link(job, site.jobUrl(run.name, job))];
  const title = attempt === undefined ? job : `${job}, attempt ${attempt}`;
  return {
    title: `${title} · ${run.name}`,
    trail: [back, up, ...(attempt === undefined ? [] : [`attempt ${attempt}`])],
    body: [
      heading({ title, state, detail: html`Part of ${up}, in ${back}`, notices: reason && explain(state, reason) }),
      logPanel(run, job, site, number),
      number === undefined && history.length > 1 && attemptsPanel(run, job, site),
    ],
  };
}
