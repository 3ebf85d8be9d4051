import { csvDecoder } from './csv.js';
import { lineDecoder, LineSplitter, type MetricsDecoder } from './decoder.js';
import { jsonRows, printedRow, type Row } from './rows.js';
import { tensorboardDecoder } from './tensorboard.js';

const largestJsonDocument = 16 * 1024 * 1024;

export function printedDecoder(): MetricsDecoder {
  return lineDecoder((line) => [printedRow(line)]);
}

/** JSON Lines, read as it grows, or one JSON document over many lines, read at the end. */
export function jsonDecoder(): MetricsDecoder {
  const lines = new LineSplitter();
  /** Everything so far, for as long as it may be one document. */
  let document: string | undefined = '';
  const rowsOf = (line: string): Row[] =>
    // An indented line may be an object by itself, but its names would lack their path.
    document && /^\s/.test(line) ? [] : jsonRows(line.replace(/,\s*$/, ''));
  const take = (line: string): Row[] => {
    const rows = rowsOf(line);
    if (document !== undefined)
      document = rows.length > 0 || document.length > largestJsonDocument ? undefined : `${document}${line}\n`;
    return rows;
  };
  return {
    push: (chunk) => lines.push(chunk).flatMap(take),
    end() {
      const [last = ''] = lines.end();
      const whole = jsonRows((document ?? '') + last);
      return whole.length > 0 ? whole : rowsOf(last);
    },
  };
}

export function isEventFile(name: string): boolean {
  return name.includes('tfevents');
}

export function decoderFor(fileName: string): MetricsDecoder {
  if (isEventFile(fileName)) return tensorboardDecoder();
  if (/\.(nd)?jsonl?$/i.test(fileName)) return jsonDecoder();
  return /\.[ct]sv$/i.test(fileName) ? csvDecoder() : sniffingDecoder();
}

/** Keras's CSVLogger writes `training.log`, so a name alone does not tell JSON from CSV. */
function sniffingDecoder(): MetricsDecoder {
  const held: Uint8Array[] = [];
  let chosen: MetricsDecoder | undefined;
  return {
    push(chunk) {
      held.push(chunk);
      const first = chunk.find((byte) => byte > 0x20 && byte < 0x80);
      if (first !== undefined) chosen ??= '{['.includes(String.fromCharCode(first)) ? jsonDecoder() : csvDecoder();
      const decoder = chosen;
      return decoder ? held.splice(0).flatMap((bytes) => decoder.push(bytes)) : [];
    },
    end: () => chosen?.end() ?? [],
  };
}
