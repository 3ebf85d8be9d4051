import { isUtf8 } from 'node:buffer';
import { UserError } from '../../domain/errors.js';
import { encodingOf } from '../encoding.js';

const [lineFeed, carriageReturn] = [0x0a, 0x0d];
const maxLineMegabytes = 16;

/**
 * Splits bytes into batches of lines. A line that is not Unicode is in the character set that an SGF file declares, or else
 * in Latin-1, which is the default of SGF and PGN. That goes line by line, because game files are often joined.
 */
export async function* readLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let legacyEncoding: string | undefined;
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of withoutUtf16(chunks)) {
    legacyEncoding ??= inspectStart(chunk);
    const bytes = Buffer.concat([rest, chunk]);
    // A final carriage return waits for the line feed that may follow it.
    const end = Math.max(bytes.lastIndexOf(lineFeed), bytes.subarray(0, -1).lastIndexOf(carriageReturn)) + 1;
    rest = bytes.subarray(end);
    if (rest.length > maxLineMegabytes * 2 ** 20) {
      throw new UserError(`It has a line of over ${maxLineMegabytes} MB. Put each game on lines of its own.`);
    }
    if (end > 0) yield decodeLines(bytes.subarray(0, end), legacyEncoding);
  }
  if (legacyEncoding && rest.length > 0) yield decodeLines(rest, legacyEncoding);
}

async function* withoutUtf16(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let transcode: ((chunk: Buffer) => Buffer) | undefined;
  for await (const chunk of chunks) {
    transcode ??= transcoderFor(chunk);
    yield transcode(chunk);
  }
}

function transcoderFor(start: Buffer): (chunk: Buffer) => Buffer {
  const encoding = encodingOf(start);
  if (!encoding?.startsWith('utf-16')) return (chunk) => chunk;
  const decoder = new TextDecoder(encoding);
  return (chunk) => Buffer.from(decoder.decode(chunk, { stream: true }));
}

/** Refuses what is not text, and returns the encoding of lines that are not UTF-8. */
function inspectStart(chunk: Buffer): string {
  if (chunk.subarray(0, 64).includes(0)) {
    throw new UserError('It is not a text file. Unpack it, or export it as PGN, SGF, JSON Lines or CSV.');
  }
  const declared = /(?<![A-Z])CA\[([\w-]+)\]/.exec(chunk.toString('latin1', 0, 4096))?.[1];
  return declared !== undefined && !/^utf/i.test(declared) && isKnownEncoding(declared) ? declared : 'latin1';
}

function isKnownEncoding(label: string): boolean {
  try {
    new TextDecoder(label);
    return true;
  } catch {
    return false;
  }
}

function decodeLines(bytes: Buffer, legacyEncoding: string): string[] {
  if (isUtf8(bytes)) return splitLines(bytes.toString()).map(withoutByteOrderMark);
  const legacy = new TextDecoder(legacyEncoding);
  return splitLines(bytes.toString('latin1')).map((undecoded) => {
    const line = Buffer.from(undecoded, 'latin1');
    return isUtf8(line) ? withoutByteOrderMark(line.toString()) : legacy.decode(line);
  });
}

function splitLines(text: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

function withoutByteOrderMark(line: string): string {
  return line.startsWith('\uFEFF') ? line.slice(1) : line;
}
