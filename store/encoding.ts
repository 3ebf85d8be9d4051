import { isAscii } from 'node:buffer';
import type * as Jschardet from 'jschardet';
import { lazy } from '../domain/lazy.js';

const jschardet = lazy<typeof Jschardet>('jschardet');
const detectEncodings = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** Which of UTF-8, UTF-16 and Latin-1 these bytes are in, as `TextDecoder` names it. Undefined if they read alike in two. */
export function encodingOf(bytes: Uint8Array): string | undefined {
  if (isAscii(bytes) && !bytes.includes(0)) return undefined;
  const { encoding } = jschardet().detect(bytes, { detectEncodings });
  // TextDecoder wants to be told the byte order that a mark gives.
  if (encoding === 'UTF-16') return bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le';
  return encoding?.replace(/-sig$/i, '').replace('16-', '16');
}

export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}
