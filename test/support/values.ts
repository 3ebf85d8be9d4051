import fc from 'fast-check';

/** Properties are seeded, so that a test fails every time or never. */
export function check(...arbitrariesAndPredicate) {
  fc.assert(fc.property(...arbitrariesAndPredicate), { seed: 1, numRuns: 200 });
}

/** For a property whose runs are costly. */
export function checkBriefly(...arbitrariesAndPredicate) {
  fc.assert(fc.property(...arbitrariesAndPredicate), { seed: 1, numRuns: 50 });
}

export function sample(arbitrary, count) {
  return fc.sample(arbitrary, { seed: 1, numRuns: count });
}

const troublesome = fc.constantFrom(
  ...' \t\n\r\'"\\$`!*?#%~&;|<>(){}[]=-é😀\u007f\u0085\u00a0\u2028',
  '$(x)',
  '${x}',
  'NaN',
  '1',
  'a',
);

/** Text that has tripped quoting up, among any other that a command can take. */
export const anyText = fc.oneof(fc.string({ unit: troublesome }), fc.string({ unit: 'grapheme' }));

const name = anyText.filter((text) => !/^(\d+|__proto__)$/.test(text));

export const anyValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.constant(null), fc.boolean(), fc.bigInt(), fc.double(), anyText),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(name, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  ),
})).value;

export const madeOf = (...units) => fc.string({ unit: fc.constantFrom(...units) });

/** Names of files and folders, as awkward as Linux allows. */
export const anyFileName = anyText.map((text) => `f${text.replaceAll('/', '')}`);
