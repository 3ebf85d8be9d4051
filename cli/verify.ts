import { plural } from '../domain/text.js';
import { Home } from '../store/home.js';
import { checkReceipt } from '../store/receipt.js';
import { answer, type JsonOption } from './output.js';
import { findRun } from './running/find-run.js';
import { hashingProgress } from './views/hashing-progress.js';

export async function verify(name: string, options: JsonOption): Promise<void> {
  const run = findRun(new Home(), name);
  const { files, problems } = await checkReceipt(run, { onProgress: hashingProgress() });
  const ok = problems.length === 0;
  answer(options, { name: run.name, ok, files, problems }, () =>
    ok
      ? `${run.name} matches its receipt: ${plural(files, 'file')} checked.`
      : [`${run.name} does not match its receipt:`, ...problems].join('\n'),
  );
  if (!ok) process.exitCode = 1;
}
