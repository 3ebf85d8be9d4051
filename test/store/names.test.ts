import fc from 'fast-check';
import { checkRunName, keyStep } from '../../domain/jobs/keys.js';
import { batchPrefix, nameBatch } from '../../store/batches.js';
import { defaultRunName } from '../../store/spec-file.js';
import { anyFileName, check } from '../support/values.js';

test('a batch has a name of its own, which Kubernetes takes even with an index after it', () => {
  const run = { id: '0123456789' };
  const key = fc
    .array(fc.stringMatching(keyStep, { size: 'medium' }), { minLength: 1, maxLength: 3 })
    .map((steps) => steps.join('/'));
  check(fc.array(fc.record({ key, attempt: fc.nat() }), { minLength: 1, maxLength: 3 }), (attempts) => {
    const name = nameBatch(run, attempts);
    expect(`${name}-99999`).toMatch(/^[a-z][a-z0-9-]{0,62}$/);
    expect(name.startsWith(batchPrefix(run))).toBe(true);
    const retried = attempts.with(-1, { ...attempts.at(-1), attempt: attempts.at(-1).attempt + 1 });
    expect([structuredClone(attempts), retried].map((other) => nameBatch(run, other) === name)).toEqual([true, false]);
  });
});

test("a run's default name is a valid one, and ends with the spec's stem", () => {
  check(anyFileName, fc.stringMatching(/^\w[\w-]*$/), (folder, stem) => {
    const name = defaultRunName(`/home/${folder}/${stem}.yaml`);
    expect(checkRunName(name).endsWith(`-${stem}`)).toBe(true);
  });
});

test("a folder that starts with an emoji and its variation selector still gives a run's name", () => {
  expect(defaultRunName('/home/\u2764\ufe0fx/sweep.yaml')).toBe('x-sweep');
});
