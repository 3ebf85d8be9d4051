import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from '@jest/globals';
import { draftRun } from '../../../store/create-run.js';
import { loadSpec } from '../../../store/spec-file.js';

/** Returns a function that makes a run of one job from its settings, in a folder that is cleared away at the end. */
export function useJobRuns() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'longhaul-test-')));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return (settings) => {
    const path = join(mkdtempSync(join(root, 'p')), 'spec.json');
    writeFileSync(path, JSON.stringify({ kind: 'job', command: ['true'], ...settings }));
    return draftRun(loadSpec(path), 'name');
  };
}

export function batchOf(run, size = 1) {
  const attempts = Array.from({ length: size }, (_, index) => run.attempt({ key: `job/${index}`, attempt: 1 }));
  return { name: 'lh-batch', attempts, settings: run.spec.job };
}
