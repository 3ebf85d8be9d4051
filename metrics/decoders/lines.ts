import type { Decoder, Row } from '../row.js';

export const longestLine = 1024 * 1024;

/** Cuts text into lines. A line over the limit is dropped, so memory stays bounded. */
export class LineSplitter {
  private decoder?: InstanceType<typeof TextDecoder>;
  private partial = '';
  private overlong = false;

  /** With `redraws`, a carriage return starts its line afresh, as in a terminal. Otherwise it ends it. */
  constructor(private readonly redraws = false) {}

  push(chunk: Uint8Array): string[] {
    if (chunk.length === 0) return [];
    this.decoder ??= new TextDecoder({ 0xff: 'utf-16le', 0xfe: 'utf-16be' }[chunk[0] ?? 0] ?? 'utf-8');
    const text = this.partial + this.decoder.decode(chunk, { stream: true });
    const lines = text.split(this.redraws ? '\n' : /[\r\n]+/);
    this.partial = lines.pop() ?? '';
    if (this.redraws) this.partial = lastDraw(this.partial) + (this.partial.endsWith('\r') ? '\r' : '');
    if (this.overlong && lines.shift() !== undefined) this.overlong = false;
    if (this.partial.length > longestLine) [this.partial, this.overlong] = ['', true];
    return (this.redraws ? lines.map(lastDraw) : lines).filter((line) => line !== '' && line.length <= longestLine);
  }

  /** The last line, if it had no line break. */
  end(): string[] {
    const line = lastDraw(this.partial);
    return this.overlong || line === '' ? [] : [line];
  }
}

function lastDraw(line: string): string {
  if (!line.includes('\r')) return line;
  let end = line.length;
  while (line[end - 1] === '\r') end--;
  return line.slice(line.lastIndexOf('\r', end - 1) + 1, end);
}

export function lineDecoder(rowsOf: (line: string, isLast: boolean) => Row[], lines = new LineSplitter()): Decoder {
  return {
    push: (chunk) => lines.push(chunk).flatMap((line) => rowsOf(line, false)),
    end: () => lines.end().flatMap((line) => rowsOf(line, true)),
  };
}
