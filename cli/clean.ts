import { formatBytes } from '../dashboard/format.js';
import { UserError } from '../domain/errors.js';
import { columns } from '../domain/format.js';
import { sum } from '../domain/math/statistics.js';
import { plural } from '../domain/text.js';
import { cleanRun } from '../kinds/clean.js';
import type { RankBy } from '../kinds/kind.js';
import { Home } from '../store/home.js';
import { describeLeft } from '../store/remove.js';
import { answer, type JsonOption } from './output.js';

export interface CleanOptions extends RankBy, JsonOption {
  keepBest: string;
  dryRun?: boolean;
}

export async function clean(name: string, options: CleanOptions): Promise<void> {
  if (!/^\d+$/.test(options.keepBest)) throw new UserError('--keep-best takes a whole number, 0 or more.');
  const { by, goal, dryRun = false } = options;
  const cleaned = await cleanRun(new Home().getRun(name), { by, goal, dryRun, keepBest: Number(options.keepBest) });
  const freedBytes = sum(cleaned.map(({ bytes }) => bytes));
  const total = `${plural(sum(cleaned.map(({ files }) => files)), 'file')}, ${formatBytes(freedBytes)}`;
  answer(options, { name, dryRun, freedBytes, cleaned }, () =>
    [
      ...columns(cleaned.map(({ trial, files, bytes }) => [trial, plural(files, 'file'), formatBytes(bytes)])),
      cleaned.length === 0
        ? 'There is nothing to remove.'
        : `${dryRun ? 'This would remove' : 'Removed'} ${total}. Logs and records stay.`,
      ...describeLeft(cleaned.flatMap(({ left }) => left)),
    ].join('\n'),
  );
}
