import { writeOff as writeOffHost } from '../activities/write-off.js';
import { plural } from '../domain/text.js';
import { Home } from '../store/home.js';
import { answer, type JsonOption } from './output.js';

export async function writeOff(host: string, options: JsonOption): Promise<void> {
  const lost = (await writeOffHost(new Home(), host)).map(({ run, files }) => ({ run, job: files.key }));
  const advice = 'A lost job runs again if it has retries left or is resumable, and otherwise by "longhaul retry".';
  answer(options, { host, lost }, () =>
    [
      `${host} is written off, with ${plural(lost.length, 'job')}.`,
      ...lost.map(({ run, job }) => `  ${run} ${job}`),
      ...(lost.length > 0 ? [advice] : []),
    ].join('\n'),
  );
}
