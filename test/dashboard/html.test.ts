import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { html, jsonScript } from '../../dashboard/html.js';
import { anyText, check } from '../support/values.js';

const markup = fc.constantFrom(...`<>&"' /=`, '</script>', '<script>', '<!--', '-->', '&amp;', '&#60;', '<b', ' on=');
const text = fc.oneof(anyText, fc.string({ unit: markup }));
const parse = ({ markup }) => parseHTML(`<main>${markup}</main>`).document.querySelector('main');

test('any text comes back as it was, from an element and from either kind of attribute', () => {
  check(text, (value) => {
    const main = parse(html`<p title="${value}" lang=${html`'${value}'`}>${value}</p>`);
    const [paragraph, ...others] = main.querySelectorAll('*');
    const attributes = [...paragraph.attributes].map(({ name, value }) => [name, value]);
    expect([paragraph.textContent, Object.fromEntries(attributes), others]).toEqual([
      value,
      { title: value, lang: value },
      [],
    ]);
  });
});

test('text is escaped once, however deeply it is nested in lists and templates', () => {
  check(fc.array(text), (values) => {
    const nested = html`${values.map((value) => [false, [html`${value}`], undefined])}`;
    expect(nested.markup).toBe(html`${values.join('')}`.markup);
  });
});

test('zero is shown, though false is not', () => {
  expect(html`${0}${false}`.markup).toBe('0');
});

test('any data comes back from its script, and cannot close it or open a comment', () => {
  check(fc.oneof(fc.jsonValue(), fc.dictionary(text, fc.array(text))), (data) => {
    const script = jsonScript(data);
    expect(script.markup.match(/</g)).toHaveLength(2);
    expect(JSON.stringify(JSON.parse(parse(script).firstChild.textContent))).toBe(JSON.stringify(data));
  });
});
