import fc from 'fast-check';
import { formatLock, mismatches, parseLock } from '../../domain/lock-file.js';
import { anyText, check } from '../support/values.js';

const [a, b] = ['a', 'b'].map((digit) => digit.repeat(64));

test('any path comes back from a lock file', () => {
  check(fc.array(anyText.map((text) => `x${text}`)), (paths) => {
    const digests = new Map(paths.map((path) => [path, a]));
    expect(parseLock(formatLock(digests), 'lock')).toEqual(digests);
  });
});

test('it reads the other ways in which such files are written, and names a bad line', () => {
  expect(parseLock(`# reviewed\r\n${a.toUpperCase()} *./data/x\r\n\r\n`, 'lock')).toEqual(new Map([['data/x', a]]));
  expect(() => parseLock(`${a}  x\nabc  y\n`, 'lock')).toThrow('lock:2: this is not a line of sha256sum');
});

test('changed, missing and added files are all mismatches', () => {
  const digests = (entries) => new Map(Object.entries(entries));
  expect(mismatches(digests({ same: a, edited: a, gone: a }), digests({ same: a, edited: b, extra: b }))).toEqual([
    `edited has changed: expected ${a}, found ${b}`,
    `gone is missing: expected ${a}, found no file`,
    `extra was added: expected no file, found ${b}`,
  ]);
});
