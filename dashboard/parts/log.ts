import { stripVTControlCharacters } from 'node:util';
import { explainFault } from '../../store/faults.js';
import { readTail, type Tail } from '../../store/log-files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { formatBytes } from '../format.js';
import { html, type Html } from '../html.js';
import type { Site } from '../site.js';
import { empty, link, notice, panel } from './blocks.js';

const mostLines = 500;

/** The end of what one of the job's attempts has printed, by default the last. */
export function logPanel(run: RunFolder, key: string, site: Site, attempt = 0): Html {
  const files = run.attempts(key).at(attempt - 1);
  let tail: Tail | undefined;
  try {
    tail = files && readTail(run, files.log, site.logBytes);
  } catch (error) {
    return panel('Log', notice('warn', explainFault(error)));
  }
  if (files === undefined || tail === undefined || tail.size === 0)
    return panel('Log', empty('Nothing has been printed.'));

  const lines = settleLog(tail.text).trimEnd().split('\n');
  const extent = tail.isWhole && lines.length <= mostLines ? '' : 'the end of ';
  const whole = site.live && html` · ${link('Whole log', site.live.rawLogUrl(run.name, key, files.attempt))}`;
  return panel(
    'Log',
    html`<div class="log" role="log" aria-live="off" aria-label="Output of ${key}" tabindex="0">
      <pre>${lines.slice(-mostLines).join('\n')}</pre>
    </div>`,
    { note: html`${key}, attempt ${files.attempt} · ${extent}${formatBytes(tail.size)}${whole}` },
  );
}

/** Output as a terminal would leave it: without colour codes, and with only the last state of a progress bar. */
export function settleLog(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[^\P{Cc}\t\n\r]/gu, '')
    .split('\n')
    .map((line) => line.split('\r').findLast((state) => state !== '') ?? '')
    .join('\n');
}
