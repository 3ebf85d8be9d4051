import { createSampler, spaceSize } from '../../../domain/search/index.js';
import { pointFromUser } from '../../../domain/search/space/given-point.js';
import { valueKey } from '../../../domain/search/space/value-key.js';
import { completed, faultsOf, paramsOf, runTrials, specOf } from './support.js';

const network = `parameters:
  hidden: {values: [64, 96, 100]}
  heads: {values: [3, 4, 8]}
  optimizer: {values: [adam, sgd]}
  momentum: {values: [0.5, 0.9], when: {optimizer: sgd}}
  free: {values: [1, 2]}
`;
const search = (text, count, evaluate?) => paramsOf(runTrials(createSampler(specOf(text), 1), count, evaluate));

test.each(['grid', 'grid\nshuffle: true', 'random', 'sobol', 'tpe', 'bayes', 'auto'])(
  'method %j runs every point that meets the requirements, and no other',
  (method) => {
    const text = `method: ${method}\n${network}require: ["hidden % heads == 0", "momentum < 0.8"]`;
    const wanted = search(`method: grid\n${network}`, 99).filter(
      ({ hidden, heads, momentum = 0 }) => hidden % heads === 0n && momentum < 0.8,
    );
    const found = search(text, 99, ({ hidden, heads }) => completed(Number(hidden * heads)));
    expect(found.map(valueKey).sort()).toEqual(wanted.map(valueKey).sort());
    expect([spaceSize(specOf(text)), wanted.length]).toEqual([24n, 24]);
  },
);

test('a vast grid is counted and walked without listing the parameters that no requirement names', () => {
  const text = `method: grid\nrequire: a > 1\nparameters: {a: {values: [1, 2]}, b: {min: 1, max: 1000000000000}}`;
  expect([spaceSize(specOf(text)), search(text, 1)]).toEqual([10n ** 12n, [{ a: 2n, b: 1n }]]);
});

const shares = [...'abcdefghij'];
test.each([
  [
    'a * b == 9991',
    '{a: {min: 1, max: 200}, b: {min: 1, max: 200}, c: {min: 0., max: 1.}}',
    ({ a, b }) => a * b === 9991n,
  ],
  ['a == b + 1', '{a: {min: 1, max: 1000000}, b: {min: 1, max: 1000000}}', ({ a, b }) => a === b + 1n],
  [
    `${shares.join(' + ')} <= 1`,
    `{${shares.map((name) => `${name}: {min: 0., max: 1.}`).join()}}`,
    (params) => shares.reduce((sum, name) => sum + params[name], 0) <= 1,
  ],
])('a requirement that almost no draw meets still gives new points: %s', (requirement, parameters, meets) => {
  const found = search(`method: random\nrequire: ${requirement}\nparameters: ${parameters}`, 20);
  expect(new Set(found.filter(meets).map(valueKey)).size).toBe(20);
});

test('draws keep their distribution within what is allowed', () => {
  const found = search('method: random\nrequire: x > 0.8\nparameters: {x: {min: 0., max: 1.}}', 400);
  expect(found.filter(({ x }) => x > 0.9).length / 400).toBeCloseTo(0.5, 1);
});

test.each(['bayes', 'tpe'])('%s finds an optimum that lies on the edge of a requirement', (method) => {
  const text = `method: ${method}\nrequire: x + y <= 0.6\nparameters: {x: {min: 0., max: 1.}, y: {min: 0., max: 1.}}`;
  const found = search(text, 40, ({ x, y }) => completed(-x * y));
  expect(Math.max(...found.map(({ x, y }) => x + y))).toBeLessThanOrEqual(0.6);
  expect(Math.max(...found.map(({ x, y }) => x * y))).toBeGreaterThan(0.083);
});

test("a user's point is completed so as to meet the requirements, or refused", () => {
  const text = `method: random\n${network}require: hidden % heads == 0\n`;
  for (let seed = 0; seed < 10; seed++) expect(pointFromUser(specOf(text), { hidden: 100n }, seed).heads).toBe(4n);
  expect(() => pointFromUser(specOf(text), { hidden: 50n }, 1)).toThrow(
    'does not meet the requirement "hidden % heads == 0"',
  );
  expect(faultsOf(`${text}initial: [{hidden: 100}, {hidden: 100, heads: 3}]`)).toEqual([
    expect.stringMatching(/^initial.1 does not meet the requirement/),
  ]);
});

test.each([
  ['hiden > 64', 'require.0 names hiden, which is not a parameter. Did you mean "hidden"?'],
  ['optimizer == adam', "Put text in quotes: 'adam'."],
  ['hidden > 100', 'require.0 is met by no values of hidden.'],
  ['[hidden > 64, hidden < 96]', 'require.0 (with require[1]) is met by no values'],
  ['hidden % (heads - 3) == 0', '(at heads=3 hidden=64) divides by zero'],
  ['hidden % heads', 'not True or False'],
  ['hidden = 64', 'Compare with ==.'],
  ['1 < 2', 'names no parameter'],
  ['lr > 1', 'no values of lr that a long search could find'],
])('require: %s is refused at the start', (requirement, message) => {
  expect(faultsOf(`method: random\n${network}  lr: {min: 0., max: 1.}\nrequire: ${requirement}`)).toEqual([
    expect.stringContaining(message),
  ]);
});
