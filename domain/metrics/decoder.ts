import type { Row } from './rows.js';

/** Turns the bytes of one metrics file into rows, however they are cut into chunks. */
export interface MetricsDecoder {
  push(chunk: Uint8Array): Row[];
  /** The further rows that there are if nothing more is written. Asking changes nothing. */
  end(): Row[];
}

export const longestLine = 1024 * 1024;

/** Cuts UTF-8 or UTF-16 into lines. A line over the limit is dropped, so memory stays bounded. */
export class LineSplitter {
  private decoder?: InstanceType<typeof TextDecoder>;
  private partial = '';
  private overlong = false;

  push(chunk: Uint8Array): string[] {
    if (chunk.length === 0) return [];
    this.decoder ??= new TextDecoder({ 0xff: 'utf-16le', 0xfe: 'utf-16be' }[chunk[0] ?? 0] ?? 'utf-8');
    // A lone carriage return ends a line too, as that is how progress bars redraw.
    const lines = (this.partial + this.decoder.decode(chunk, { stream: true })).split(/[\r\n]+/);
    this.partial = lines.pop() ?? '';
    if (this.overlong && lines.shift() !== undefined) this.overlong = false;
    if (this.partial.length > longestLine) [this.partial, this.overlong] = ['', true];
    return lines.filter((line) => line !== '' && line.length <= longestLine);
  }

  /** The last line, if it had no line break. */
  end(): string[] {
    return this.overlong || this.partial === '' ? [] : [this.partial];
  }
}

export function lineDecoder(rowsOf: (line: string, isLast: boolean) => Row[]): MetricsDecoder {
  const lines = new LineSplitter();
  return {
    push: (chunk) => lines.push(chunk).flatMap((line) => rowsOf(line, false)),
    end: () => lines.end().flatMap((line) => rowsOf(line, true)),
  };
}
