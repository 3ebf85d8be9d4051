import { readStringRepr } from '../../domain/python.js';
import { isMap } from '../../domain/values.js';
import { rowOf, type Decoder, type Entry, type Row, type Text } from '../row.js';
import { hookRow } from './hook-rows.js';
import { LineSplitter } from './lines.js';
import { parseNumber, wrappedScalar } from './number.js';

const largestDocument = 16 * 1024 * 1024;
const deepest = 16;

/** JSON Lines, read as it grows, or one JSON document over many lines, read at the end. */
export function jsonDecoder(): Decoder {
  const lines = new LineSplitter();
  /** The lines that are no record by themselves. */
  let document = '';
  const take = (line: string): Row[] => {
    // An indented line may be an object by itself, but its names would lack their path.
    const isInner = /^\s/.test(line) && /^\s*[{[]/.test(document);
    const rows = isInner ? undefined : jsonRows(line.trimEnd().replace(/,$/, ''));
    if (rows === undefined && document.length <= largestDocument) document += `${line}\n`;
    return rows ?? [];
  };
  return {
    push: (chunk) => lines.push(chunk).flatMap(take),
    end: () => [...lines.end().flatMap(take), ...(jsonRows(document) ?? [])],
  };
}

/** The rows of a JSON object or Python dict, or of a list of them. Undefined if the text is neither. */
export function jsonRows(text: string, { listsAreCurves = true } = {}): Row[] | undefined {
  if (!text.includes('{')) return undefined;
  const parsed = (pythonSpelling.test(text) ? undefined : tryParse(text)) ?? tryParse(asJson(text));
  if (typeof parsed !== 'object') return undefined;
  return [parsed].flat().flatMap((record) => (isMap(record) ? rowsOf(record, listsAreCurves) : []));
}

function rowsOf({ _longhaul: call, ...record }: Record<string, unknown>, listsAreCurves: boolean): Row[] {
  const fields: Fields = { numbers: [], texts: [], lists: [] };
  gather(record, '', fields, 0);
  if (isMap(call)) return [hookRow(fields.numbers, call)];
  const row = rowOf(fields.numbers, fields.texts);
  if (!listsAreCurves || fields.lists.length === 0) return [row];
  // In the record of one step, a list of numbers is one for each class or the like, and no curve.
  const curves = row.step === undefined && row.epoch === undefined ? curveRows(fields.lists) : [];
  // Such as the `log_history` in Hugging Face's trainer_state.json.
  const logged = fields.lists.flatMap(([, items]) => items.filter(isMap).flatMap((item) => rowsOf(item, false)));
  return [...curves, ...logged.filter(({ step, epoch }) => (step ?? epoch) !== undefined), row];
}

interface Fields {
  numbers: Entry[];
  texts: Text[];
  lists: [name: string, items: unknown[]][];
}

/** Nested names are joined with dots. */
function gather(record: object, prefix: string, fields: Fields, depth: number): void {
  for (const [key, value] of Object.entries(record) as [string, unknown][]) {
    const number = numberOf(Array.isArray(value) && value.length === 1 ? value[0] : value);
    if (number !== undefined) fields.numbers.push([prefix + key, number]);
    else if (typeof value === 'string') fields.texts.push([prefix + key, value]);
    else if (Array.isArray(value)) fields.lists.push([prefix + key, value]);
    else if (isMap(value) && depth < deepest) gather(value, `${prefix}${key}.`, fields, depth + 1);
  }
}

/** Lists side by side, as in Keras's `history`, are a row for each place. */
function curveRows(lists: Fields['lists']): Row[] {
  const rows: Entry[][] = [];
  for (const [name, items] of lists) {
    for (const [index, number] of items.map(numberOf).entries())
      if (number !== undefined) (rows[index] ??= []).push([name, number]);
  }
  return rows.flatMap((entries) => rowOf(entries));
}

function numberOf(value: unknown): number | undefined {
  if (typeof value === 'string') return parseNumber(value);
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : undefined;
}

function tryParse(json: string): object | string | number | undefined {
  try {
    return (JSON.parse(json) as object | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Spares the cost of an error, where JSON's parser is sure to fail. */
const pythonSpelling = /\{'|: (?:NaN|-?Infinity)/;

// A string that is never closed matches too, or each escaped quote in it would begin another search to the end.
const pythonToken = new RegExp(
  String.raw`'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|${wrappedScalar.source}|-?\b(?:nan|NaN|inf|Infinity)\b|\b(?:None|True|False)\b|,(?=\s{0,200}[}\]])`,
  'g',
);
const jsonWords: Record<string, string> = { None: 'null', True: 'true', False: 'false', ',': '' };

/** For Python's JSON, which has NaN, and for a script that wrote `str(metrics)`. */
function asJson(text: string): string {
  return text.replace(pythonToken, (token, scalar?: string) => {
    if (token.startsWith('"') && !/\\[xU']/.test(token)) return token;
    return jsonWords[token] ?? JSON.stringify(scalar ?? (/^['"]/.test(token) ? readStringRepr(token) : token));
  });
}
