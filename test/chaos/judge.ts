import { readdirSync, readlinkSync } from 'node:fs';
import { handlerOf } from '../../kinds/index.js';
import { summarize } from '../../kinds/summary.js';
import { RunFolder } from '../../store/run-folder.js';
import { isRunning } from '../support/lab.js';

/** Checks the promises against the ledger. `killed` holds the ids of the attempts whose wrappers the test killed. */
export function expectPromisesKept(project, { jobs, mostAtOnce, results }, killed = new Set()) {
  const entries = project.ledger.entries();
  const starts = project.ledger.starts();
  const spared = starts.filter((id) => !killed.has(id));
  const keyOf = (id) => id.split('#')[0];

  const summary = summarize(RunFolder.open(project.runDir));
  // A run that has failed shows why.
  expect(summary.state === 'failed' ? summary.reason : undefined).toBeUndefined();
  expect(summary).toMatchObject({ state: 'completed', ...results });
  expect(starts.filter((id, index) => starts.indexOf(id) < index)).toEqual([]);
  // Only an attempt that the test killed may be followed by another.
  expect(spared.map(keyOf).filter((key, index, keys) => keys.indexOf(key) < index)).toEqual([]);
  expect(project.ledger.ends()).toEqual(expect.arrayContaining(spared));
  expect(new Set(project.ledger.ends().map(keyOf)).size).toBe(jobs);
  for (const [stage, most] of Object.entries(mostAtOnce)) {
    expect(project.ledger.mostAtOnce((id) => id.includes(stage) && !killed.has(id))).toBeLessThanOrEqual(most);
  }
  expect(entries.filter(({ pid }) => isRunning(pid) && runsFrom(pid, project))).toEqual([]);
  for (const { run } of runsOf(project))
    if (run.spec.jobs.length > 0)
      expect(readdirSync(run.path('live')).filter((file) => file.endsWith('.json'))).toEqual([]);
}

/** The project's run and its steps, each with what its jobs' ids start with. */
export function runsOf({ runDir }) {
  const run = RunFolder.open(runDir);
  const steps = [...(handlerOf(run).parts?.started(run) ?? [])];
  return [{ run, prefix: '' }, ...steps.map(([name, run]) => ({ run, prefix: `${name}/` }))];
}

/** A pid may have been reused since. */
function runsFrom(pid, { dir }) {
  try {
    return readlinkSync(`/proc/${pid}/cwd`) === dir;
  } catch {
    return false;
  }
}
