import { parsePythonJson } from '../json.js';
import { readStringRepr } from '../python.js';
import { flatten, isMap, type Value } from '../values.js';

/** One report: numbers by name. */
export type Row = [name: string, value: number][];

const numberText = String.raw`[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|nan|inf(?:inity)?)`;
const wholeNumberText = new RegExp(`^${numberText}$`, 'i');
const printedPair = new RegExp(
  String.raw`(?<=^|[\s,;|(\[{])([\p{L}_][\p{L}\p{N}_./@-]{0,199}) ?= ?(${numberText})(?=\.?(?:$|[\s;|)\]}]|,(?!\d)))`,
  'giu',
);
// eslint-disable-next-line no-control-regex -- colour codes start with ESC
const colourCode = /\u001b\[[\d;?]*[A-Za-z]/g;

/** Such as `srun: Force Terminated StepId=23.0`. */
const slurmsOwnLine = /^(srun|slurmstepd\S*): /;

/** A number as Python, C or JavaScript prints it, NaN and the infinities too. */
export function parseNumber(text: string): number | undefined {
  const written = text.normalize('NFKC').replace('\u2212', '-').trim();
  if (!wholeNumberText.test(written)) return undefined;
  return /inf/i.test(written) ? (written.startsWith('-') ? -Infinity : Infinity) : Number(written);
}

/** The `name=value` pairs in a line of output. `--lr=0.1` is a command being echoed, and is not one. */
export function printedRow(line: string): Row {
  if (!line.includes('=') || slurmsOwnLine.test(line)) return [];
  const pairs = line.replace(colourCode, '').matchAll(printedPair);
  return [...pairs].map(([, name = '', value = '']) => [name, parseNumber(value) ?? NaN]);
}

/** The rows of a JSON object or of a list of them; none if the text is torn or is not JSON. */
export function jsonRows(text: string): Row[] {
  if (!text.includes('{')) return [];
  const parsed = tryParse(text) ?? tryParse(pythonDictAsJson(text)) ?? null;
  return [parsed]
    .flat()
    .filter(isMap)
    .map((map) => flatten(map).flatMap(([name, value]) => numbersOf(name, value)));
}

function tryParse(json: string): Value | undefined {
  try {
    return parsePythonJson(json);
  } catch {
    return undefined;
  }
}

const jsonWords: Record<string, string> = {
  None: 'null',
  True: 'true',
  False: 'false',
  nan: 'NaN',
  inf: 'Infinity',
  ',': '',
};

/** For a script that wrote `str(metrics)` where it meant `json.dumps(metrics)`. */
function pythonDictAsJson(text: string): string {
  const token = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b(?:None|True|False|nan|inf)\b|,(?=\s*[}\]])/g;
  return text.replace(token, (whole) => jsonWords[whole] ?? JSON.stringify(readStringRepr(whole)));
}

/** A list of numbers, as in Keras's `history`, is one report each. */
function numbersOf(name: string, value: Value): Row {
  if (Array.isArray(value)) return value.flatMap((item) => (Array.isArray(item) ? [] : numbersOf(name, item)));
  const number = typeof value === 'string' ? parseNumber(value) : typeof value === 'object' ? undefined : Number(value);
  return number === undefined ? [] : [[name, number]];
}
