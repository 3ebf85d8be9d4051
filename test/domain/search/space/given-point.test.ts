import { expect, test } from '@jest/globals';
import { UserError } from '../../../../domain/errors.js';
import { pointFromUser } from '../../../../domain/search/space/given-point.js';
import type { Params } from '../../../../domain/values.js';
import { fromYaml, specOf } from '../support.js';

const spec = specOf(`
  method: random
  parameters:
    lr: {min: 0.0, max: 1.0}
    optimizer: {values: [adam, lion, sgd]}
    momentum: {min: 0.0, max: 1.0, when: {optimizer: sgd}}
    model: {parameters: {layers: {min: 1, max: 4}, scale: {values: [1.0, 2.0]}}}`);

const check = (given: string, seed = 1): Params => pointFromUser(spec, fromYaml(given), seed);

test('values take the type of their parameter, under nested or dotted names', () => {
  expect(check('{lr: "1", optimizer: adam, model: {layers: 2.0}, model.scale: 2}')).toEqual({
    lr: 1,
    model: { layers: 2n, scale: 2 },
    optimizer: 'adam',
  });
});

test('values outside the space are allowed', () => {
  expect(check('{lr: 5, optimizer: shampoo, model.layers: 100}')).toMatchObject({
    lr: 5,
    optimizer: 'shampoo',
    model: { layers: 100n },
  });
});

test('the seed decides the values that are left out', () => {
  expect(check('{}', 1)).toEqual(check('{}', 1));
  expect(check('{}', 1).lr).not.toEqual(check('{}', 2).lr);
});

test('a conditional value switches on what it needs', () => {
  const optimizers = [1, 2, 3, 4, 5, 6].map((seed) => check('{momentum: 0.9}', seed).optimizer);
  expect(new Set(optimizers)).toEqual(new Set(['sgd']));
});

test.each([
  ['{model: {layer: 2}}', 'model.layer is not a parameter. Did you mean "model.layers"?'],
  ['{model.layers: 2.5}', 'model.layers must be a whole number.'],
  ['{optimizer: adam, momentum: 0.9}', 'momentum is not used with that optimizer. Leave it out.'],
])('%s is refused', (given, message) => {
  expect(() => check(given)).toThrow(new UserError(message));
});
