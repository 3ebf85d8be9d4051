import { on } from 'node:events';
import type { Readable } from 'node:stream';
import { chromium, type Browser } from 'playwright-core';
import { findProgram } from '../../activities/programs.js';

const quietFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The system's own Chromium, which calls nobody. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram(process.env.CHROMIUM || 'chromium', process.env.PATH);
  if (executablePath === undefined)
    throw new Error('Chromium was not found. Run "apt-get install chromium", or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: quietFlags });
}

/** The address that `longhaul ui --json` prints as it starts. */
export async function printedUrl(stdout: Readable): Promise<string> {
  let printed = '';
  for await (const [chunk] of on(stdout, 'data', { close: ['end'] }))
    if ((printed += String(chunk)).endsWith('}\n')) break;
  const { url } = JSON.parse(printed || '{}') as { url?: string };
  if (url === undefined) throw new Error(`The dashboard did not start. ${printed}`);
  return url;
}
