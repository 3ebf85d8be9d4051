import { readTail } from '../../store/log-files.js';
import { asLaunched } from '../../store/code/frozen.js';
import { versionPath } from '../../store/code/versions.js';
import type { RunFolder } from '../../store/run-folder.js';
import { html, type Content } from '../html.js';
import type { Site } from '../site.js';
import { facts, panel } from './blocks.js';

const mostDiffBytes = 256 * 1024;

export function formatCommit({ commit, dirty }: { commit: string; dirty?: boolean }): string {
  return `${commit.slice(0, 7)}${dirty ? ', with changes' : ''}`;
}

/** The code that the job's last attempt ran. Changes that were not committed may be private, and stay out of reports. */
export function codePanel(run: RunFolder, key: string, site: Site): Content {
  const code = run.attempts(key).at(-1)?.note('code');
  if (code === undefined) return undefined;
  const { id, commit, dirty } = code;
  const diff = site.live && dirty && readTail(run, versionPath(run, id, 'changes.diff'), mostDiffBytes);
  const pairs: [string, Content][] = [
    ['Version', html`<code>${id}</code>`],
    [
      'Commit',
      commit ? html`<code title="${commit}">${formatCommit({ commit, dirty })}</code>` : 'Not in a git checkout',
    ],
  ];
  return panel(
    'Code',
    [
      facts(pairs, ''),
      diff &&
        html`<details>
          <summary>${diff.isWhole ? 'The' : 'The last of the'} changes since that commit</summary>
          <pre class="command long">${diff.text}</pre>
        </details>`,
    ],
    {
      note: asLaunched(run, key).spec.freezesCode
        ? `Frozen in ${versionPath(run, id, 'tree')}`
        : 'As it was at launch. It is not frozen',
    },
  );
}
