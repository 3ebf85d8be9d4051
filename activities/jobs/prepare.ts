import { unitOf } from '../../domain/jobs/keys.js';
import { wasCutShort } from '../../domain/jobs/policy.js';
import type { Verdict } from '../../domain/jobs/verdict.js';
import { formatPythonJson } from '../../domain/json.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import { NoticeFolder, plannerOf } from '../../kinds/notices.js';
import { installHook } from '../../metrics/install-hook.js';
import type { AttemptFiles } from '../../store/attempt.js';
import { allFrozenCode, codeIdOf } from '../../store/code/frozen.js';
import { currentVersion } from '../../store/code/record.js';
import { readVersion, type CodeVersion } from '../../store/code/versions.js';
import { createOnce, makeFolder, readText, replaceFile } from '../../store/files.js';
import { modeOfCopy } from '../../store/modes.js';
import { setOutputsAside } from '../../store/outputs.js';
import type { RunFolder } from '../../store/run-folder.js';
import { wasReopened } from '../../store/units.js';
import { renderScript } from './script.js';
import type { Terms } from './task.js';
import { termsOf } from './terms.js';

/** What the attempts of one launch share. */
export interface Launch {
  interpreter: string;
  /** The code as it is now, for a job whose code is not fixed. */
  liveCode(): Promise<CodeVersion | undefined>;
}

export async function beginLaunch(run: RunFolder, interpreter: string): Promise<Launch> {
  for (const code of allFrozenCode(run)) await code.linkNewData();
  let version: Promise<CodeVersion> | undefined;
  return {
    interpreter,
    liveCode: async () => (run instanceof NoticeFolder ? undefined : (version ??= currentVersion(run))),
  };
}

/** Writes everything that an attempt needs into its folder, and returns what to submit it with. */
export async function prepare(run: RunFolder, files: AttemptFiles, launch: Launch): Promise<Terms> {
  const isRoundAfresh = files.attempt > 1 && (await setOutputsAside(run, unitOf(files.key)));
  const plan = await plannerOf(run).planJob(run, files.key);
  for (const folder of [files.out, ...(plan.folders ?? [])]) await makeFolder(folder);
  await installHook(run.path('python'));
  const mode = modeOfCopy(run.dir, files.out);
  const inputs = { [plan.paramsFile]: `${formatPythonJson(plan.macros.params)}\n`, ...plan.files };
  for (const [path, text] of Object.entries(inputs)) if (readText(path) !== text) replaceFile(path, text, { mode });

  const earlier = run.attempts(files.key).slice(0, files.attempt - 1);
  const sinceRetry = earlier.slice(earlier.findLastIndex((attempt) => wasReopened(run, attempt)) + 1);
  const usedMs = plan.settings.resumable ? timeInChain(sinceRetry.flatMap((attempt) => attempt.verdict() ?? [])) : 0;
  const id = codeIdOf(run, files.key);
  const version = id === undefined ? await launch.liveCode() : readVersion(run, id);
  const { interpreter } = launch;
  const settings = withGrownMemory(run, plan.settings, earlier);
  const afresh = (isRoundAfresh && sinceRetry.length === 0) || undefined;
  const script = renderScript({ ...plan, settings }, { run, files, afresh, usedMs, interpreter, version });
  return (await createOnce(files.script, script, mode)) ? { settings, revision: run.revision } : termsOf(run, files);
}

/** The running time of the allocations since the job last started afresh. */
function timeInChain(verdicts: readonly Verdict[]): number {
  const chain = verdicts.slice(
    verdicts.findLastIndex((verdict) => !wasCutShort(verdict) && verdict.outcome !== 'unstarted') + 1,
  );
  return chain.reduce((sum, { startedAt, endedAt }) => sum + Math.max(0, endedAt - (startedAt ?? endedAt)), 0);
}

/** An amended `memory` is the user's answer to the shortages before it, so those no longer count. */
function withGrownMemory(run: RunFolder, settings: JobSettings, earlier: readonly AttemptFiles[]): JobSettings {
  const { growMemory, resources } = settings;
  if (growMemory === undefined || resources.memory === undefined) return settings;
  const asked = (files: AttemptFiles): number | undefined =>
    plannerOf(run).settingsOf(run.asOf(files.revision()), files.key).resources.memory;
  const shortages = earlier.filter(
    (files) => files.verdict()?.cause === 'out-of-memory' && asked(files) === resources.memory,
  ).length;
  return { ...settings, resources: { ...resources, memory: Math.ceil(resources.memory * growMemory ** shortages) } };
}
