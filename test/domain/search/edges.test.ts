import { formatPythonJson } from '../../../domain/json.js';
import { edgesOf } from '../../../domain/search/edges.js';
import { Space } from '../../../domain/search/space/space.js';
import { parseSpec } from '../../../domain/spec/index.js';

const textOf = (range, name) => `method: random\ncommand: x\nparameters: {${name}: ${range}}`;
const searchOf = (range, name, ...sets) => parseSpec(textOf(range, name), 'spec.yaml', sets).spec.search;
const listed = (range) => /\[(.*)\]/.exec(range)?.[1].split(',').map(Number);
const setsFor = (range, value, others = [], name = 'x') =>
  edgesOf(
    searchOf(range, name),
    { [name]: value },
    others.map((other) => ({ [name]: other })),
  ).map(({ key, wider }) => `${key}=${formatPythonJson(wider)}`);

test.each([
  ['{values: [16, 32, 64]}', 64n, 'values=[16, 32, 64, 128]'],
  ['{values: [2, 4, 6]}', 6n, 'values=[2, 4, 6, 8]'],
  ['{values: [0.001, 0.01, 0.1]}', 0.001, 'values=[0.0001, 0.001, 0.01, 0.1]'],
  ['{values: [0.8, 0.9, 0.99]}', 0.99, 'values=[0.8, 0.9, 0.99, 0.995]'],
  ['{distribution: log_uniform_values, min: 1e-5, max: 1e-3}', 9e-4, 'max=0.01'],
  ['{distribution: log_uniform_values, min: 1e-5, max: 1e-3}', 1.1e-5, 'min=1e-06'],
  ['{distribution: log_uniform, min: -9, max: -5}', Math.exp(-5.1), 'max=-2.697'],
  ['{min: 0.1, max: 0.5}', 0.101, 'min=0.05'],
  ['{min: 0.0, max: 0.4}', 0.399, 'max=0.6'],
  ['{min: 2, max: 8}', 8n, 'max=11'],
  ['{min: 2, max: 8}', 2n, 'min=1'],
])('%s with its best at %s is widened by %s', (range, value, set) => {
  expect(setsFor(range, value, listed(range))).toEqual([`parameters.x.${set}`]);
  expect(() => searchOf(range, 'x', `parameters.x.${set}`)).not.toThrow();
});

test.each([
  ['inside', '{min: 0.1, max: 0.5}', 0.3],
  ['at no dropout', '{min: 0.0, max: 0.5}', 0.001],
  ['at a whole share', '{values: [0.5, 0.75, 1.0]}', 1],
  ['at one layer', '{min: 1, max: 8}', 1n],
  ['at one of two values', '{values: [16, 32]}', 32n],
  ['at a word', '{values: [a, b, c]}', 'c'],
  ['in a range with no bounds', '{distribution: normal}', 9],
])('a winner %s is on no edge', (_, range, value) => expect(setsFor(range, value, listed(range))).toEqual([]));

test('a winner whose neighbour in the list has not been tried is on no edge', () => {
  expect(setsFor('{values: [0.001, 0.01, 0.1]}', 0.001, [0.001, 0.1])).toEqual([]);
});

test('a winner near a bound is on the edge only if nothing beyond it was tried, and a seed never is', () => {
  expect(setsFor('{min: 1.0, max: 2.0}', 1.9, [1.2, 1.9])).toEqual(['parameters.x.max=2.5']);
  expect(setsFor('{min: 1.0, max: 2.0}', 1.9, [1.97, 1.9])).toEqual([]);
  expect(setsFor('{values: [1, 2, 3]}', 3n, [], 'seed')).toEqual([]);
});

test('the ends of a range are its bounds as they were written', () => {
  const space = new Space(searchOf('{distribution: log_uniform_values, min: 0.003, max: 0.2}', 'x'));
  expect([space.paramsAt([0]), space.paramsAt([1])]).toEqual([{ x: 0.003 }, { x: 0.2 }]);
});
