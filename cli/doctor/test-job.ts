import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatSeconds } from '../../domain/format.js';
import { hasEnded } from '../../domain/lifecycle.js';
import { recordRequest } from '../../kinds/requests.js';
import { summarize } from '../../kinds/summary.js';
import { attemptHistory } from '../../store/attempt-history.js';
import { createRun, draftRun } from '../../store/create-run.js';
import { readText } from '../../store/files.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { loadSpec } from '../../store/spec-file.js';
import { Controller } from '../control/controller.js';
import type { BackendType } from './backends.js';
import { failure, ok, orFailure, type Finding } from './finding.js';

export interface TestJob {
  type: BackendType;
  /** What `--set` was given. */
  overrides: string[];
  waitSeconds: number;
}

const settingsAdvice = 'Give the job the settings that your own jobs need, as in --set backend.KEY=VALUE.';

/**
 * Runs a real job under the current folder, which copies a file that was written here to where it can be read here.
 * A job that worked leaves nothing behind. One that did not stays, so that it can be looked into.
 */
export function checkWithJob(home: Home, job: TestJob): Promise<Finding> {
  return orFailure(settingsAdvice, async () => {
    const name = `doctor-${job.type}-${randomBytes(3).toString('hex')}`;
    const run = await createTestRun(home, name, job);
    return Controller.use(home, async (controller) => {
      await controller.wake(run);
      const isOver = (): boolean => hasEnded(run.journal.controls().phase);
      for (const giveUpAt = Date.now() + job.waitSeconds * 1000; !isOver() && Date.now() < giveUpAt;) await sleep(100);
      if (!isOver()) return giveUp(run, controller, job);

      const finding = judge(run);
      if (finding.status !== 'ok') return finding;
      await controller.client.workflow.getHandle(name).result();
      home.unregister(run);
      rmSync(run.specDir, { recursive: true, force: true, maxRetries: 3 });
      return finding;
    });
  });
}

async function createTestRun(home: Home, name: string, { type, overrides }: TestJob): Promise<RunFolder> {
  const [dir, command] = [resolve(name), ['sh', '-c', 'cat "$0/../../../sent" >"$0/returned"', '${out}']];
  mkdirSync(dir);
  try {
    const spec = { kind: 'job', command, backend: { type }, resources: { time: '5m' } };
    writeFileSync(join(dir, 'spec.json'), JSON.stringify(spec, null, 2));
    const file = loadSpec(join(dir, 'spec.json'), overrides);
    const run = await createRun(home, draftRun(file, name), file);
    writeFileSync(run.path('sent'), run.id);
    await home.register(run, process.env);
    return run;
  } catch (error) {
    rmSync(dir, { recursive: true, force: true });
    throw error;
  }
}

function judge(run: RunFolder): Finding {
  const last = attemptHistory(run, 'job').at(-1);
  if (last?.state === 'succeeded' && readText(run.jobPath('job', 'out', 'returned')) === run.id)
    return ok(`a job on ${last.host} read and wrote its run folder`);
  const detail = `the job ${last?.reason ?? summarize(run).reason ?? 'wrote nothing that can be read here'}`;
  const advice =
    last?.state === 'refused'
      ? settingsAdvice
      : 'Work in a folder that the nodes mount, writable, at the same path: they may not see this one.';
  return failure(detail, `${advice} The job's files are in ${run.specDir}.`);
}

async function giveUp(run: RunFolder, controller: Controller, { waitSeconds }: TestJob): Promise<Finding> {
  const { jobs, trouble = jobs[0]?.reason } = summarize(run);
  await recordRequest(run, { type: 'cancel' });
  await controller.wake(run);
  return failure(
    `the job had not ended after ${formatSeconds(waitSeconds)}, and was cancelled${trouble ? `: ${trouble}` : ''}`,
    `If the queue is long, raise --wait. ${settingsAdvice} The job's files are in ${run.specDir}.`,
  );
}
