import { explainFault } from '../../store/faults.js';
import { readTail, type Tail } from '../../store/log-files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { formatBytes, settleLog } from '../format.js';
import { html, type Html } from '../html.js';
import type { Site } from '../site.js';
import { empty, link, notice, panel } from './blocks.js';

const mostLines = 500;

/** The end of what the job's last attempt has printed. */
export function logPanel(run: RunFolder, key: string, site: Site): Html {
  const last = run.attempts(key).at(-1);
  let tail: Tail | undefined;
  try {
    tail = last && readTail(run, last.log, site.logBytes);
  } catch (error) {
    return panel('Log', notice('warn', explainFault(error)));
  }
  if (last === undefined || tail === undefined || tail.size === 0)
    return panel('Log', empty('Nothing has been printed.'));

  const lines = settleLog(tail.text).trimEnd().split('\n');
  const extent = tail.isWhole && lines.length <= mostLines ? '' : 'the end of ';
  const whole = site.live && html` · ${link('Whole log', site.live.logUrl(run.name, key, last.attempt))}`;
  return panel(
    'Log',
    html`<div class="log" role="log" aria-live="off" aria-label="Output of ${key}" tabindex="0">
      <pre>${lines.slice(-mostLines).join('\n')}</pre>
    </div>`,
    { note: html`${key}, attempt ${last.attempt} · ${extent}${formatBytes(tail.size)}${whole}` },
  );
}
