import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { printable } from '../../cli/output.js';
import { csvText } from '../../cli/views/csv.js';
import { readCadence } from '../../domain/cadence.js';
import { UserError } from '../../domain/errors.js';
import { checkKey, checkRunName, keyFromUser, trialKey, trialNumber } from '../../domain/jobs/keys.js';
import { FieldError, readNumber } from '../../domain/spec/fields.js';
import { applyOverride } from '../../domain/spec/overrides.js';
import { readDuration, readSize } from '../../domain/spec/units.js';
import { parseNumber } from '../../metrics/decoders/number.js';
import { decodeText } from '../../store/encoding.js';
import { anyText, check, madeOf } from '../support/values.js';

/** What `read` gives, or undefined if it refuses in the way that users are told of. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError || error instanceof FieldError) return undefined;
    throw error;
  }
}

test('every way to write a duration gives the same seconds', () => {
  check(fc.nat(300), fc.nat(23), fc.nat(59), fc.nat(59), (d, h, m, s) => {
    const two = (number) => String(number).padStart(2, '0');
    const forms = [
      `${d}-${h}:${two(m)}:${two(s)}`,
      `${24 * d + h}:${two(m)}:${two(s)}`,
      `${d}d${h}h${m}m${s}s`,
      `${d} Days ${h} hours ${m} min ${s} s`,
    ];
    expect(forms.map(readDuration)).toEqual(Array(4).fill(((24 * d + h) * 60 + m) * 60 + s));
  });
});

test('every way to write a size gives the same mebibytes', () => {
  check(fc.integer({ min: 1, max: 4096 }), (size) => {
    expect([`${size}G`, `${size} GB`, `${size}Gi`, `${1024 * size}m`].map(readSize)).toEqual(
      Array(4).fill(1024 * size),
    );
  });
});

test('any text is refused, or is a usable duration, size or cadence', () => {
  check(madeOf(...'0159.:- ', 'h', 'ms', 'GB', 'e', '*'), (text) => {
    for (const read of [readDuration, readSize]) expect(unlessRefused(() => read(text)) ?? 0).toBeGreaterThanOrEqual(0);
    expect(unlessRefused(() => readCadence({ every: text }).everySeconds) ?? 1).toBeGreaterThanOrEqual(1);
    expect(unlessRefused(() => readCadence({ cron: text }).cron.split(/ +/).length) ?? 5).toBeGreaterThanOrEqual(5);
  });
});

test('a printed or quoted number reads back', () => {
  check(
    fc.double().filter((number) => !Object.is(number, -0)),
    (number) => {
      expect([String(number), number.toExponential().toUpperCase()].map(parseNumber)).toEqual([number, number]);
      if (Number.isFinite(number)) expect(Number(readNumber(String(number)))).toBe(number);
    },
  );
});

test('no key or name that passes can leave its folder or mean anything to a shell', () => {
  check(fc.oneof(anyText, madeOf('a', '7', '/', '.', '..', '-', '\n', '$')), (text) => {
    expect(unlessRefused(() => checkKey(text)) ?? 'a').toMatch(/^\w[\w-]*(\/\w[\w-]*)*$/);
    expect(unlessRefused(() => checkRunName(text)) ?? 'a').not.toMatch(/^[.-]|[/\s$`'"\\;&|<>()*?]/);
  });
});

test("a trial's number and its key name each other", () => {
  check(fc.integer({ min: 1, max: 1e9 }), (number) => {
    expect([trialNumber(trialKey(number)), keyFromUser(`${number}/train`)]).toEqual([
      number,
      `${trialKey(number)}/train`,
    ]);
  });
});

test('text reads the same from each encoding that editors save', () => {
  check(
    anyText.filter((text) => !text.includes('\0')),
    (rest) => {
      const text = `command: [python, train.py]\nmethod: grid\nname: ${rest}`;
      const wide = (written) => Buffer.from(written, 'utf16le');
      const files = [text, `\ufeff${text}`].flatMap((written) => [
        Buffer.from(written),
        wide(written),
        wide(written).swap16(),
      ]);
      expect(files.map(decodeText)).toEqual(Array(6).fill(text));
    },
  );
});

test('--set puts a quoted value where its key says, and changes nothing else', () => {
  check(fc.string({ unit: fc.constantFrom(...'a=:# -{}\'"\\é') }), (value) => {
    const document = { env: { KEPT: 'yes' } };
    applyOverride(document, `env.NEW=${JSON.stringify(value)}`);
    expect(document).toEqual({ env: { KEPT: 'yes', NEW: value } });
  });
});

test('a CSV cell reads back as its text, and is never a formula', () => {
  check(anyText, (text) => {
    const [, [cell]] = parse(
      csvText([
        [
          ['value', text],
          ['last', 1],
        ],
      ]),
    );
    expect([text, `'${text}`]).toContain(cell);
    expect(cell).not.toMatch(/^\s*[=+\-@]/);
  });
});

test('nothing that is printed can drive a terminal', () => {
  check(madeOf('\u001b', '[', ']', '2J', '\u0007', '\u009b', '\b', 'a'), (text) => {
    expect(printable(text)).not.toMatch(/\p{Cc}/u);
  });
});

test('--set takes an item of a list in the form that errors give it', () => {
  const document = { stages: [{ retries: 0n }] };
  expect(applyOverride(document, 'stages[0].retries=2')).toEqual(['stages', 0, 'retries']);
  expect(document).toEqual({ stages: [{ retries: 2n }] });
});
