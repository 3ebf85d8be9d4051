import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createSampler, spaceSize } from '../../../../domain/search/index.js';
import { valueKey } from '../../../../domain/search/space/value-key.js';
import type { Params } from '../../../../domain/values.js';
import { paramsOf, runTrials, specOf } from '../support.js';

const gridOf = (parameters: string): Params[] =>
  paramsOf(runTrials(createSampler(specOf(`{method: grid, parameters: ${parameters}}`), 1), Infinity));

test('a condition names a neighbour before a parameter further out, and covers a whole group', () => {
  const parameters = `{
    kind: {values: [plain, tuned]},
    optimizer: {when: {kind: tuned}, parameters: {kind: {values: [adam, sgd]}, beta: {value: 0.9, when: {kind: adam}}}},
    warmup: {value: 5, when: {optimizer.kind: sgd}}}`;
  expect(gridOf(parameters)).toEqual([
    { kind: 'plain' },
    { kind: 'tuned', optimizer: { beta: 0.9, kind: 'adam' } },
    { kind: 'tuned', optimizer: { kind: 'sgd' }, warmup: 5n },
  ]);
});

test("a list in a condition is one value if it is among the parameter's", () => {
  expect(gridOf('{a: {values: [[1, 2], 1]}, b: {value: true, when: {a: [1, 2]}}}')).toEqual([
    { a: [1n, 2n], b: true },
    { a: 1n },
  ]);
});

test('many independent switches are counted without trying their combinations', () => {
  const pairs = [...Array(60).keys()].map((n) => `a${n}: {values: [0, 1]}, b${n}: {min: 1, max: 9, when: {a${n}: 1}}`);
  expect(spaceSize(specOf(`{method: grid, parameters: {${pairs.join()}}}`))).toBe(10n ** 60n);
});

test('with any conditions, a grid holds just the points that listing them all finds', () => {
  const names = [...'dbeac'];
  const values = [0n, 1n, 2n];
  const condition = fc.option(fc.subarray(values, { minLength: 1 }), { freq: 2 });
  const conditions = fc.tuple(...names.map((_, index) => fc.array(condition, { maxLength: index })));

  const property = fc.property(conditions, (wanted) => {
    let listed: Params[] = [{}];
    const parameters = names.map((name, index) => {
      const when = wanted[index]!.flatMap((some, parent) => (some ? [[names[parent]!, some] as const] : []));
      listed = listed.flatMap((point) =>
        when.every(([parent, some]) => some.includes(point[parent] as bigint))
          ? values.map((value) => ({ ...point, [name]: value }))
          : [point],
      );
      return `${name}: {min: 0, max: 2, when: {${when.map(([parent, some]) => `${parent}: [${some.join()}]`).join()}}}`;
    });
    const written = `{${parameters.join()}}`;
    expect(gridOf(written).map(valueKey).sort()).toEqual(listed.map(valueKey).sort());
    expect(spaceSize(specOf(`{method: grid, parameters: ${written}}`))).toBe(BigInt(listed.length));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
