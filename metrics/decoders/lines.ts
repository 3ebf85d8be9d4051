import { encodingOf } from '../../store/encoding.js';

const utf8 = new TextDecoder();

export const longestLine = 1024 * 1024;

/** Cuts text into lines. A line over the limit is dropped, so memory stays bounded. */
export class LineSplitter {
  /** It stands in until a chunk shows the encoding. */
  private decoder = utf8;
  private partial = '';
  private overlong = false;

  /** With `redraws`, a carriage return starts its line afresh, as in a terminal. Otherwise it ends it. */
  constructor(private readonly redraws = false) {}

  push(chunk: Uint8Array): string[] {
    if (chunk.length === 0) return [];
    const encoding = this.decoder === utf8 ? encodingOf(chunk) : undefined;
    if (encoding !== undefined) this.decoder = new TextDecoder(encoding);
    const text = this.partial + this.decoder.decode(chunk, { stream: this.decoder !== utf8 });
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
