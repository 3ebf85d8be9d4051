import { checkKey } from '../../domain/jobs/keys.js';
import type { AttemptFiles } from '../attempt.js';
import { createOnce, listFolder, readCache, readText } from '../files.js';
import type { RunFolder } from '../run-folder.js';

/** One state of a run's code. Outside a git checkout it has no `commit`. */
export interface CodeVersion {
  /** A digest of the files. */
  id: string;
  commit?: string;
  dirty?: boolean;
  /** When it was first seen. */
  at: number;
}

export function versionPath(run: RunFolder, id: string, ...steps: string[]): string {
  return run.path('code', checkKey(id), ...steps);
}

export function readVersion(run: RunFolder, id: string): CodeVersion | undefined {
  return readCache(versionPath(run, id, 'version.json'));
}

/** Notes that a result has come from the attempt's code. */
export async function markCodeUsed(run: RunFolder, files: AttemptFiles): Promise<void> {
  const id = files.note('code')?.id;
  if (id !== undefined) await createOnce(versionPath(run, id, 'first-result'), `${files.key}\n`);
}

export interface CodeSummary {
  /** The latest. */
  code?: Required<Pick<CodeVersion, 'commit' | 'dirty'>>;
  warnings: string[];
}

/** The oldest first. */
export function versionsOf(run: RunFolder): CodeVersion[] {
  return listFolder(run.path('code'))
    .flatMap((id) => (/^[\da-f]+$/.test(id) && readVersion(run, id)) || [])
    .sort((one, other) => one.at - other.at);
}

export function summarizeCode(run: RunFolder): CodeSummary {
  const versions = versionsOf(run);
  const used = versions.flatMap(({ id, commit, dirty }) => {
    const job = readText(versionPath(run, id, 'first-result'))?.trim();
    const origin = commit === undefined ? '' : ` (commit ${commit.slice(0, 7)}${dirty ? ', with changes' : ''})`;
    return job === undefined ? [] : [`${id}${origin} from ${job}`];
  });
  const { commit, dirty = false } = versions.at(-1) ?? {};
  const listed = (used.length > 4 ? [...used.slice(0, 2), '...', used.at(-1)] : used).join('; ');
  return {
    code: commit === undefined ? undefined : { commit, dirty },
    warnings: used.length > 1 ? [`The results came from different code: ${listed}. See ${run.path('code')}`] : [],
  };
}
