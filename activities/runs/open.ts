import { isAbsolute } from 'node:path';
import { UserError } from '../../domain/errors.js';
import { hasEnded, type Controls, type Request } from '../../domain/lifecycle.js';
import type { Kind } from '../../domain/spec/index.js';
import { checkParts } from '../../kinds/check-parts.js';
import { handlers } from '../../kinds/index.js';
import { recordRequest } from '../../kinds/requests.js';
import { startRun } from '../../kinds/start-run.js';
import { draftRun, findRepeatedRun } from '../../store/create-run.js';
import { explainFault } from '../../store/faults.js';
import { releaseFolder } from '../../store/held-folders.js';
import type { Home } from '../../store/home.js';
import { checkNotOwnedElsewhere } from '../../store/presence.js';
import type { RunFolder } from '../../store/run-folder.js';
import { loadOwnSpec } from '../../store/spec-file.js';
import { endOrphanedJobs } from './abandon.js';

export interface RequestsTaken {
  controls: Controls;
  /** Why the last request that could not be met was not. */
  refusal?: string;
}

/** Freezes the spec at `path` as the run `name`, unless that has been done. Whatever goes wrong in that is final. */
export async function ensureRun(home: Home, name: string, kind: Kind, path: unknown): Promise<void> {
  if (home.folderOf(name) !== undefined && path === undefined) return;
  try {
    if (typeof path !== 'string' || !isAbsolute(path)) {
      throw new UserError('The input must give the absolute path of a spec, as in {"spec": "/abs/sweep.yaml"}.');
    }
    const file = loadOwnSpec(path);
    checkKind(file.spec.kind, kind);
    const draft = draftRun(file, name);
    const known = findRepeatedRun(home, draft);
    if (known === undefined) {
      releaseFolder(draft.dir);
      await checkParts(home, draft);
      await endOrphanedJobs(home, name).catch(() => undefined);
    }
    const run = known ?? (await startRun(home, draft, file));
    if (!hasEnded(run.journal.controls().phase)) checkNotOwnedElsewhere(run, home);
    await home.register(run, process.env);
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(explainFault(error));
  }
}

export function checkKind(actual: Kind, started: Kind): void {
  if (actual !== started)
    throw new UserError(`The spec's kind is ${actual}. Start it with --type ${handlers[actual].workflowType}.`);
}

/** A signal has no one to answer to, so a request that cannot be met is noted for the status query and passed over. */
export async function recordRequests(run: RunFolder, requests: readonly Request[]): Promise<RequestsTaken> {
  let refusal: string | undefined;
  for (const request of requests) {
    try {
      await recordRequest(run, request);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refusal = error.message;
    }
  }
  return { controls: run.journal.controls(), refusal };
}
