import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { formatBytes } from '../dashboard/format.js';
import { renderReport } from '../dashboard/report.js';
import { Home } from '../store/home.js';
import { answer, type JsonOption } from './output.js';
import { findRun } from './running/find-run.js';

export async function report(name: string, options: JsonOption & { out?: string }): Promise<void> {
  const run = findRun(new Home(), name);
  const [file, text] = [resolve(options.out ?? `${run.name}.html`), await renderReport(run)];
  writeFileSync(file, text);
  const bytes = Buffer.byteLength(text);
  answer(options, { name: run.name, file, bytes }, () => `Wrote ${file} (${formatBytes(bytes)}).`);
}
