import fc from 'fast-check';
import { trialKey } from '../../../domain/jobs/keys.js';
import { stageOf } from '../../../kinds/sweep/plan-trial.js';
import { itemKeys, stageKey } from '../../../kinds/sweep/rules/stage-keys.js';
import { checkBriefly } from '../../support/values.js';

const name = fc.stringMatching(/^[a-z0-9][\w-]{0,5}$/);
const stage = fc.record({ name, forEach: fc.constantFrom(undefined, {}) });
const stages = fc.oneof(fc.constant([{}]), fc.uniqueArray(stage, { minLength: 1, selector: (one) => one.name }));

test("the key of a stage's job leads back to that stage, and a key of the wrong shape to none", () => {
  checkBriefly(stages, fc.nat(), fc.integer({ min: 1, max: 120 }), (stages, trial, count) => {
    const run = { name: 'sweep', spec: { stages } };
    for (const stage of stages.slice(-2)) {
      const whole = stageKey(trialKey(trial), stage);
      const item = itemKeys(whole, count).at(-1);
      const [right, wrong] = stage.forEach ? [item, whole] : [whole, item];
      expect(stageOf(run, right)).toBe(stage);
      for (const key of [wrong, `${right}/`, `../${right}`]) expect(() => stageOf(run, key)).toThrow('no job');
    }
  });
});
