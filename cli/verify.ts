import { plural } from '../domain/text.js';
import { handlerOf } from '../kinds/index.js';
import { Home } from '../store/home.js';
import { checkReceipt, readReceipt } from '../store/receipt.js';
import type { RunFolder } from '../store/run-folder.js';
import { answer, type JsonOption } from './output.js';
import { findRun } from './running/find-run.js';
import { hashingProgress } from './views/hashing-progress.js';

export async function verify(name: string, options: JsonOption): Promise<void> {
  const run = findRun(new Home(), name);
  const { files, problems, cleaned } = await checkWithParts(run);
  const ok = problems.length === 0;
  answer(options, { name: run.name, ok, files, problems, cleaned }, () =>
    ok
      ? `${run.name} matches its receipt: ${plural(files, 'file')} checked${cleaned.length > 0 ? `, and ${cleaned.length} removed by "longhaul clean"` : ''}.`
      : [`${run.name} does not match its receipt:`, ...problems].join('\n'),
  );
  if (!ok) process.exitCode = 1;
}

/** A campaign's receipt holds the digests of its steps' receipts, and each of those is checked in turn. */
async function checkWithParts(run: RunFolder): ReturnType<typeof checkReceipt> {
  const { parts } = handlerOf(run);
  const all = await checkReceipt(run, { onProgress: hashingProgress() });
  all.problems.push(...(parts?.checkChain(run) ?? []));
  for (const [name, part] of parts?.started(run) ?? []) {
    if (readReceipt(part) === undefined) continue;
    const { files, problems, cleaned } = await checkWithParts(part);
    all.cleaned.push(...cleaned.map((path) => `${name}: ${path}`));
    all.files += files;
    all.problems.push(...problems.map((problem) => `${name}: ${problem}`));
  }
  return all;
}
