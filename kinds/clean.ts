import { UserError } from '../domain/errors.js';
import { unitOf } from '../domain/jobs/keys.js';
import { roundOf } from '../domain/lifecycle.js';
import { ranks } from '../domain/spec/step-results.js';
import { findFiles, metricFilesOf } from '../metrics/named-files.js';
import { liveAttempts } from '../store/batches.js';
import { createOnce } from '../store/files.js';
import { findInUnit } from '../store/outputs.js';
import { removeTrees, type Removed } from '../store/remove.js';
import type { RunFolder } from '../store/run-folder.js';
import { roundPath } from '../store/units.js';
import { inPart } from './check-parts.js';
import { handlerOf } from './index.js';
import type { KindHandler, RankBy } from './kind.js';

export interface CleanOptions extends RankBy {
  keepBest: number;
  dryRun?: boolean;
}

/** Removes the outputs of all but the best trials or models, and says what of each. */
export async function cleanRun(
  run: RunFolder,
  { keepBest, dryRun, ...ranking }: CleanOptions,
  spared: readonly string[] = [],
): Promise<(Removed & { trial: string })[]> {
  const { parts } = handlerOf(run);
  if (parts) return cleanParts(run, parts, { keepBest, dryRun, ...ranking }, spared);
  const seen = [...run.journal.events()];
  const units = handlerOf(run).dispensable?.(run, keepBest, ranking);
  if (units === undefined)
    throw new UserError(
      `Only a sweep and an eval have outputs that lost. "longhaul rm ${run.name}" removes a whole run.`,
    );
  const live = new Set(liveAttempts(run).map(({ key }) => unitOf(key)));
  const cleaned = [];
  for (const unit of units.filter((unit) => !live.has(unit) && !spared.includes(unit))) {
    const [folders, reports] = [findInUnit(run, unit, /^out(\.round-\d+)?$/), await reportFiles(run, unit)];
    // W&B's file is a log that may not have been synced yet.
    const keeps = (path: string): boolean => reports.has(path) || path.endsWith('.wandb');
    const { files, bytes, left } = removeTrees(folders, { keeps, dryRun: true });
    if (files + left.length === 0) continue;
    if (!dryRun) {
      const record = `${JSON.stringify({ at: new Date(), files, bytes })}\n`;
      await createOnce(roundPath(run, unit, 'cleaned', roundOf(seen, unit)), record);
      // It may have been retried since it was chosen.
      if (roundOf(run.journal.events(), unit) !== roundOf(seen, unit)) continue;
    }
    cleaned.push({ trial: unit, ...(dryRun ? { files, bytes, left: [] } : removeTrees(folders, { keeps })) });
  }
  return cleaned;
}

/** Each step that ranks its results is cleaned. A trial whose result another step has taken is kept. */
async function cleanParts(
  run: RunFolder,
  parts: NonNullable<KindHandler['parts']>,
  options: CleanOptions,
  spared: readonly string[],
): ReturnType<typeof cleanRun> {
  const cleaned = [];
  for (const [name, part] of parts.started(run)) {
    if (!handlerOf(part).parts && !(handlerOf(part).dispensable && ranks(part.spec))) continue;
    const own = await inPart({ name }, () => cleanRun(part, options, [...spared, ...parts.passedOn(run, name)]));
    cleaned.push(...own.map((removed) => ({ ...removed, trial: `${name}/${removed.trial}` })));
  }
  return cleaned;
}

/** What `metrics_from` names is a record: a new metric is scored from it. */
async function reportFiles(run: RunFolder, unit: string): Promise<Set<string>> {
  const found = run.jobKeys(unit).flatMap((key) => {
    const last = run.attempts(key).at(-1);
    const { metricsFrom } = handlerOf(run).settingsOf(run, key);
    const macros = { params: {}, named: { out: run.jobPath(key, 'out'), trial_dir: run.jobPath(unit, 'out') } };
    const named = [
      ...(last?.note('metrics_from') ?? []),
      ...metricFilesOf(
        metricsFrom.filter((path) => !path.includes('${spec_dir}')),
        macros,
      ),
    ];
    return named.map((files) => findFiles(files, run.jobPath(key, 'out')));
  });
  return new Set((await Promise.all(found)).flat());
}
