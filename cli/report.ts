import { createReadStream, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { formatBytes } from '../dashboard/format.js';
import { renderReport } from '../dashboard/report.js';
import { UserError } from '../domain/errors.js';
import { Home } from '../store/home.js';
import { modeOfCopy } from '../store/modes.js';
import { answer, type JsonOption } from './output.js';
import { findRun } from './running/find-run.js';

export async function report(name: string, options: JsonOption & { out?: string }): Promise<void> {
  const run = findRun(new Home(), name);
  const file = resolve(options.out ?? `${run.name}.html`);
  if (await holdsSomethingElse(file))
    throw new UserError(`${file} is not a report, and would be lost. Give another path with --out, or remove it.`);
  const text = await renderReport(run);
  writeFileSync(file, text, { mode: modeOfCopy(run.dir, dirname(file)) });
  const bytes = Buffer.byteLength(text);
  answer(options, { name: run.name, file, bytes }, () => `Wrote ${file} (${formatBytes(bytes)}).`);
}

async function holdsSomethingElse(file: string): Promise<boolean> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return false;
  return !/^<!doctype html>[^]* · Longhaul<\/title>/.test(await readAll(createReadStream(file, { end: 8192 })));
}
