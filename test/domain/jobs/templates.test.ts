import fc from 'fast-check';
import { expandWord, macroProblem, showWord } from '../../../domain/jobs/macros.js';
import { anyText, check } from '../../support/values.js';

const macros = ['seed', 'params.a', 'args'];
/** Each piece of a template is what is written, and what that stands for if every value is `value`. */
const piece = fc.oneof(
  anyText
    .map((text) => `${text.replaceAll('${', '')}.`)
    .filter((text) => !text.includes('${'))
    .map((text) => [text, () => text]),
  fc.constantFrom(
    ['$${', () => '${'],
    ['${interpreter}', () => 'python3'],
    ...['${seed}', '${params.a}', '${envvar:TOKEN}'].map((macro) => [macro, (value) => value]),
  ),
);
const templateOf = (pieces) => pieces.map(([written]) => written).join('');

test('each macro gives its value once, and all other text stays', () => {
  check(fc.array(piece), fc.oneof(anyText, fc.constant('${seed}')), (pieces, value) => {
    const word = expandWord(templateOf(pieces), { params: { a: value }, named: { seed: value } });
    expect(showWord(word, 'python3', { TOKEN: value })).toBe(pieces.map(([, meaning]) => meaning(value)).join(''));
    expect(macroProblem(templateOf(pieces), macros, 'env')).toBeUndefined();
  });
});

test('a wrong macro is found wherever it stands among right ones', () => {
  check(fc.array(piece), fc.array(piece), (before, after) => {
    const problemWith = (middle) => macroProblem(templateOf(before) + middle + templateOf(after), macros, 'command');
    expect(problemWith('${sede}')).toContain('Did you mean ${seed}?');
    expect(problemWith('-${args}')).toContain('inside other text');
    expect(macroProblem(`${templateOf(before)}\${seed`, macros, 'command')).toContain('never closes');
  });
});
