import type { Decoder } from '../row.js';
import { csvDecoder, looksLikeCsv } from './csv.js';
import { jsonDecoder } from './json.js';
import { LineSplitter } from './lines.js';
import { printedDecoder, type PrintedOptions } from './printed/index.js';
import { tensorboardDecoder } from './tensorboard.js';

export const decoders = {
  events: tensorboardDecoder,
  json: jsonDecoder,
  csv: csvDecoder,
  printed: printedDecoder,
} satisfies Record<string, (options: PrintedOptions) => Decoder>;

export type Format = keyof typeof decoders;

export function formatByName(name: string): Format | undefined {
  if (name.includes('tfevents')) return 'events';
  if (/\.((nd)?jsonl?|metrics)$/i.test(name)) return 'json';
  return /\.[ct]sv$/i.test(name) ? 'csv' : undefined;
}

/** Keras's CSVLogger writes `training.log`, so a name does not always tell. */
export function formatByContent(head: Uint8Array): Format {
  const splitter = new LineSplitter();
  const lines = [...splitter.push(head), ...splitter.end()].slice(0, 10);
  const isJson = /^\s*(\{|\[\s*(\{|$))/.test(lines[0] ?? '') && lines.every((line) => /^[\s{}[\]"']/.test(line));
  return isJson ? 'json' : looksLikeCsv(lines) ? 'csv' : 'printed';
}
