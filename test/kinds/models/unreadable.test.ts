import * as fs from 'node:fs';
import * as promises from 'node:fs/promises';
import { basename, join } from 'node:path';
import { jest } from '@jest/globals';
import { useScratch } from '../../support/scratch.js';

// Root may read any file, so permissions are enforced here.
const guarded =
  (open) =>
  (path, ...rest) => {
    if (String(path).endsWith('.pt') && (fs.statSync(path).mode & 0o400) === 0)
      throw Object.assign(new Error('permission denied'), { code: 'EACCES' });
    return open(path, ...rest);
  };
jest.unstable_mockModule('node:fs', () => ({ ...fs, openSync: guarded(fs.openSync) }));
jest.unstable_mockModule('node:fs/promises', () => ({ ...promises, open: guarded(promises.open) }));
const { evalHandler } = await import('../../../kinds/eval/index.js');
const { findModels } = await import('../../../kinds/models/find.js');
const { describeZoo } = await import('../../../kinds/zoo/describe.js');
const { draftRun } = await import('../../../store/create-run.js');
const { recordEvaluation } = await import('../../../kinds/eval/evaluations.js');
const { loadSpec } = await import('../../../store/spec-file.js');
const { summarizeZoo } = await import('../../../kinds/zoo/summary.js');

const scratch = useScratch();

function runWithUnreadableModel(spec) {
  const dir = scratch();
  fs.writeFileSync(join(dir, 'spec.json'), JSON.stringify({ models: '*.pt', settle: 0, ...spec }));
  const path = join(dir, 'b.pt');
  fs.writeFileSync(join(dir, 'a.pt'), 'a');
  fs.writeFileSync(path, 'b', { mode: 0o200 });
  return { run: draftRun(loadSpec(join(dir, 'spec.json')), basename(dir)), path };
}

test('an eval fails an unreadable model with the remedy, is not reopened for it, and runs it once it can', async () => {
  const { run, path } = runWithUnreadableModel({ kind: 'eval', command: 'true' });
  expect((await findModels(run)).count).toBe(2);
  await expect(evalHandler.planJob(run, 'model-0002')).rejects.toThrow(`may not read ${path}. Change its permissions`);
  for (const key of ['model-0001', 'model-0002']) await recordEvaluation(run, key, { state: 'failed', metrics: {} });
  expect(await evalHandler.newWork.find(run)).toBeUndefined();

  fs.chmodSync(path, 0o600);
  expect(evalHandler.retry(run, 'b').units).toEqual(['model-0002']);
  expect((await evalHandler.planJob(run, 'model-0002')).macros.named.model_name).toBe('b');
  expect((await findModels(run)).count).toBe(2);
});

test("a zoo's status says which model is unreadable, and that it waits for a second", async () => {
  const { run, path } = runWithUnreadableModel({ kind: 'zoo', match: { command: 'true' }, max_games: 100 });
  const statusWith = async (mode) => {
    fs.chmodSync(path, mode);
    await findModels(run);
    return describeZoo({ ...summarizeZoo(run), phase: 'running', controller: 'present' }).details.join('\n');
  };
  for (let round = 0; round < 2; round++) {
    expect(await statusWith(0o200)).toMatch(/waits for two models that can play.*b was unreadable$/s);
    expect(await statusWith(0o600)).not.toMatch(/waits for two|left out/);
  }
  expect(summarizeZoo(run).models.map(({ name }) => name)).toEqual(['a', 'b']);
});
