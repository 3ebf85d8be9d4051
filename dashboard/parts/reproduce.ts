import { UserError } from '../../domain/errors.js';
import { unitOf } from '../../domain/jobs/keys.js';
import type { RunFolder } from '../../store/run-folder.js';
import { html, type Content } from '../html.js';
import { reproducedDir, reproduction } from '../reproduce.js';
import type { Site } from '../site.js';
import { empty, panel } from './blocks.js';

const label = 'Copy command';

/** Only jobs that have been launched have their inputs. A report leaves it out, as `env` and `setup` may hold secrets. */
export async function reproducePanel(run: RunFolder, keys: readonly string[], site: Site): Promise<Content> {
  if (!site.live || keys[0] === undefined || run.attempts(keys[0]).length === 0) return undefined;
  try {
    const command = await reproduction(run, keys);
    return panel(
      'Reproduce',
      html`<details>
          <summary>The command, with its folder, <code>env</code> and <code>setup</code></summary>
          <pre class="command long">${command}</pre>
        </details>
        <button type="button" data-copy="${label}" data-own>${label}</button>`,
      { note: `Runs in your terminal, and writes to ${reproducedDir(run, unitOf(keys[0]))}` },
    );
  } catch (error) {
    if (error instanceof UserError) return panel('Reproduce', empty(error.message));
    throw error;
  }
}
