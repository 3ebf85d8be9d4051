import { once } from 'node:events';
import { formatJson } from '../domain/json.js';

export interface JsonOption {
  json?: boolean;
}

/* eslint-disable no-control-regex -- these are here to find control characters */
const escapeSequence = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b\n]*(?:\u0007|\u001b\\))/g;
const controlCharacter = /[\u0000-\u0008\u000b\u000c\u000e-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
/* eslint-enable no-control-regex */

/** Names, values and logs are other people's text, and must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(escapeSequence, '').replace(controlCharacter, '\ufffd');
}

/** A command's result, on standard output: one JSON value, or text. */
export function answer({ json }: JsonOption, data: unknown, text: () => string): void {
  process.stdout.write(`${json ? printableJson(data) : printable(text())}\n`);
}

/** A remark along the way. It goes to standard error, so that it never mixes with a result. */
export function say(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** A part of a long result. It waits for a slow reader. */
export async function writeOut(part: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(part)) await once(process.stdout, 'drain');
}

export function printableJson(data: unknown, indent = 2): string {
  return formatJson(data, indent).replace(
    controlCharacter,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
