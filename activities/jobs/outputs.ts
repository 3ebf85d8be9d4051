import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Verdict } from '../../domain/jobs/verdict.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import type { AttemptFiles } from '../../store/attempt.js';
import { digestFiles } from '../../store/digests/digest-files.js';
import { hashText } from '../../store/digests/hash.js';
import { exists, listFolder } from '../../store/files.js';
import { walkFiles } from '../../store/walk.js';

export function missingOutputs({ out }: AttemptFiles, { outputs }: JobSettings): string[] {
  return outputs.filter((path) => !exists(join(out, path)));
}

/** The digests of what a job promised to write, or why it has failed after all. */
export async function checkOutputs(
  files: AttemptFiles,
  settings: JobSettings,
  attempts: readonly AttemptFiles[],
): Promise<Partial<Verdict>> {
  const [{ out }, { outputs }] = [files, settings];
  if (outputs.length === 0) return {};
  const missing = missingOutputs(files, settings);
  if (missing.length > 0) {
    const holds = listFolder(out).slice(0, 10).join(', ') || 'nothing';
    return { outcome: 'failed', reason: `did not write ${missing.join(', ')} in \${out}, which holds ${holds}` };
  }

  const stamps = await stampOutputs(files, settings);
  const stale = outputs.filter((path) =>
    attempts.some((attempt) => attempt.verdict()?.leftovers?.[path] === stamps[path]),
  );
  if (stale.length === 0) return { outputs: Object.fromEntries(await digestFiles(out, outputs)) };
  const reason = `did not write ${stale.join(', ')}: what a failed attempt left in \${out} may be half written. Delete it, and retry`;
  return { outcome: 'failed', reason };
}

export async function stampOutputs({ out }: AttemptFiles, { outputs }: JobSettings): Promise<Record<string, string>> {
  const stamp = async (path: string): Promise<[string, string]> => [
    path,
    hashText(JSON.stringify(await stampFiles(out, path))),
  ];
  return Object.fromEntries(await Promise.all(outputs.filter((path) => exists(join(out, path))).map(stamp)));
}

/** The size and time of each file at or under `path`. */
export async function stampFiles(out: string, path: string): Promise<[path: string, size?: number, time?: number][]> {
  return (await walkFiles(out, [path])).map((file) => {
    const stats = statSync(join(out, file), { throwIfNoEntry: false });
    return [file, stats?.size, stats?.mtimeMs];
  });
}
