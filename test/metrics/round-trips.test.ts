import fc from 'fast-check';
import { formatPythonJson } from '../../domain/json.js';
import { floatRepr, pythonStr } from '../../domain/python.js';
import { decoders, formatByContent, formatByName } from '../../metrics/decoders/formats.js';
import { LineSplitter } from '../../metrics/decoders/lines.js';
import { anyText, checkBriefly } from '../support/values.js';
import { chunksOf } from './support.js';

const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 });
const plainName = fc.stringMatching(/^[a-dé_]([a-z0-9é_./@-]{0,7}[a-z0-9])?$/);
const number = fc.oneof(fc.double(), fc.nat(), fc.constantFrom(NaN, Infinity, -Infinity));
const layout = fc.record({
  ending: fc.constantFrom('\n', '\r\n'),
  encoding: fc.constantFrom('utf8', 'marked', 'utf16le'),
  sizes,
});

/** Rows that all have the same names. */
const tableOf = (name) =>
  fc
    .uniqueArray(name, { minLength: 1, maxLength: 4 })
    .chain((names) =>
      fc.array(fc.tuple(...names.map((one) => fc.tuple(fc.constant(one), number))), { minLength: 1, maxLength: 4 }),
    );

/** All that `reader` gives for `bytes`, in chunks of these sizes in turn. */
function feed(reader, bytes, chunkSizes) {
  const read = chunksOf(bytes, chunkSizes).flatMap((chunk) => reader.push(chunk));
  return [...read, ...reader.end()].map((row) => row.entries ?? row).filter((row) => row.length > 0);
}

function feedLines(reader, lines, { ending, encoding, sizes }) {
  const text = ['\n\n', ...lines].join('\n').replaceAll('\n', ending);
  const bytes = Buffer.from(encoding === 'utf8' ? text : `\ufeff${text}`, encoding === 'marked' ? 'utf8' : encoding);
  const isFileName = typeof reader === 'string';
  return feed(isFileName ? decoders[formatByName(reader) ?? formatByContent(bytes)]() : reader, bytes, sizes);
}

test('lines come back whole, wherever a chunk cuts a character or a line ending', () => {
  checkBriefly(fc.array(anyText.map((text) => `a${text.replace(/[\r\n]/g, '')}`)), layout, (lines, layout) => {
    expect(feedLines(new LineSplitter(), lines, layout)).toEqual(lines);
  });
});

test('printed pairs read back, however they are separated or coloured', () => {
  const style = fc.tuple(
    fc.constantFrom(' ', ', ', '; ', ' | ', '\t'),
    fc.constantFrom('=', ' = ', ': '),
    fc.constantFrom('', '\u001b[1;32m'),
  );
  checkBriefly(tableOf(plainName), style, layout, (rows, [gap, equals, colour], layout) => {
    const lines = rows.map(
      (row) => `[12:00] ${row.map(([name, value]) => colour + name + equals + colour + floatRepr(value)).join(gap)}`,
    );
    expect(feedLines(decoders.printed(), lines, layout)).toEqual(rows);
  });
});

test.each(['m.csv', 'm.log'])('a table in %s reads back, with any delimiter', (file) => {
  const style = fc.tuple(fc.constantFrom(...',;\t|'), fc.constantFrom('', '"'));
  checkBriefly(tableOf(plainName.map((name) => `m${name}`)), style, layout, (rows, [delimiter, mark], layout) => {
    const line = (cells) => cells.map((cell) => mark + cell + mark).join(delimiter);
    const lines = [rows[0].map(([name]) => name), ...rows.map((row) => row.map(([, value]) => floatRepr(value)))];
    expect(feedLines(file, lines.map(line), layout)).toEqual(rows);
  });
});

describe.each(['m.json', 'm.log'])('in %s', (file) => {
  const name = fc.oneof(anyText, fc.constantFrom('a,}', 'None', "it's nan")).map((text) => `m${text}`);
  test.each([
    ['JSON Lines', (maps) => maps.map((map) => formatPythonJson(map))],
    ["Python's dicts", (maps) => maps.map(pythonStr)],
    ['a list over many lines', (maps) => ['[', maps.map((map) => `  ${formatPythonJson(map)}`).join(',\n'), ']']],
  ])('rows read back from %s', (_, write) => {
    checkBriefly(tableOf(name), anyText, layout, (rows, text, layout) => {
      const maps = rows.map((row) => ({ note: `see ${text}`, ...Object.fromEntries(row), none: null }));
      expect(feedLines(file, write(maps), layout)).toEqual(rows);
    });
  });
});

test("scalars read back from TensorBoard's records, among other events", () => {
  const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(value >> 7)]);
  const field = (id, bytes) => [8 * id + 2, ...varint(bytes.length), ...bytes];
  const bytesOf = (array) => [...new Uint8Array(array.buffer)];
  const record = (event) => [...bytesOf(BigUint64Array.of(BigInt(event.length))), 1, 2, 3, 4, ...event, 1, 2, 3, 4];
  const asFloat = (value) => [0x15, ...bytesOf(Float32Array.of(value))];
  const asTensor = (value) => field(8, [0x08, 2, ...field(4, bytesOf(Float64Array.of(value)))]);
  checkBriefly(tableOf(anyText), fc.boolean(), sizes, (rows, isTensor, chunkSizes) => {
    const summary = (row) =>
      row.flatMap(([tag, value]) =>
        field(1, [...field(1, Buffer.from(tag)), ...(isTensor ? asTensor : asFloat)(value)]),
      );
    const bytes = rows.flatMap((row) => [
      ...record(field(3, Buffer.from('brain.Event:2'))),
      ...record(field(5, summary(row))),
    ]);
    const stored = (table) =>
      table.map((row) => row.map(([tag, value]) => [tag, (isTensor ? value : Math.fround(value)) + 0]));
    expect(stored(feed(decoders.events(), Buffer.from(bytes), chunkSizes))).toEqual(stored(rows));
  });
});
