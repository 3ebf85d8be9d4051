import { lstatSync, realpathSync, renameSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { formatBytes } from '../dashboard/format.js';
import { UserError } from '../domain/errors.js';
import { hasEnded } from '../domain/lifecycle.js';
import { plural } from '../domain/text.js';
import { handlerOf } from '../kinds/index.js';
import { noticeFolderOf } from '../kinds/notices.js';
import { liveAttempts } from '../store/batches.js';
import { isWithin } from '../store/code/project.js';
import { draftOf } from '../store/files.js';
import { Home } from '../store/home.js';
import { describeLeft, removeTrees, type Removed } from '../store/remove.js';
import type { RunFolder } from '../store/run-folder.js';
import { readTimetable } from '../store/timetable.js';
import { isServiceUp, withController } from './control/service.js';
import { answer, printable, type JsonOption } from './output.js';
import { abandon, isGone } from './running/gone.js';

export interface RmOptions extends JsonOption {
  yes?: boolean;
}

export async function rm(name: string, options: RmOptions): Promise<void> {
  const home = new Home();
  const run = isGone(home, name) ? undefined : home.getRun(name);
  const dir = home.folderOf(name) as string;
  const runs = run ? checkRemovable(home, run) : [];
  const found = removeTrees(run ? [dir] : [], { dryRun: true });
  const what = !run
    ? `the name ${name}, whose folder ${dir} is gone, and any jobs that it still has`
    : lstatSync(dir).isSymbolicLink()
      ? `the name ${name} and the link ${dir}, but not ${realpathSync(dir)}, to which that leads`
      : `${dir}, with ${plural(found.files, 'file')} and ${formatBytes(found.bytes)}`;
  if (!options.yes && !(await isAgreed(what))) throw new UserError(`This would remove ${what}. Add --yes to do so.`);

  if (!run) await abandon(home, name).then(() => home.unregister(home.recordOf(name) ?? { name, id: name }));
  const { files, bytes, left } = run ? await remove(home, run, runs) : found;
  answer(options, { name, dir, files, freedBytes: bytes, left }, () =>
    [`Removed ${left.length > 0 ? `the run ${name}` : what}.`, ...describeLeft(left)].join('\n'),
  );
}

async function remove(home: Home, run: RunFolder, runs: readonly RunFolder[]): Promise<Removed> {
  // One that is only closing would otherwise look for its folder for ever.
  if (isServiceUp(home))
    await withController(home, (controller) =>
      Promise.all(runs.map(({ name }) => controller.terminate(name, 'The run was removed.'))),
    );
  checkRemovable(home, run);
  // Whatever cuts this short, no half of a run is left under its name.
  const aside = draftOf(run.dir);
  renameSync(run.dir, aside);
  for (const one of runs) home.unregister(one);
  return removeTrees([aside]);
}

/** Returns the run and its parts. */
function checkRemovable(home: Home, run: RunFolder): RunFolder[] {
  const withParts = (one: RunFolder): RunFolder[] => [
    one,
    ...[...(handlerOf(one).parts?.started(one).values() ?? [])].flatMap(withParts),
  ];
  const runs = withParts(run);
  for (const one of runs) {
    const [{ name }, { phase }, notices] = [one, one.journal.controls(), noticeFolderOf(one)];
    if (!hasEnded(phase)) throw new UserError(`${name} is ${phase}. End it first, with "longhaul cancel ${name}".`);
    if (readTimetable(one))
      throw new UserError(`${name} is scheduled. End that first, with "longhaul unschedule ${name}".`);
    if ([one, notices ?? []].flat().some((folder) => liveAttempts(folder).length > 0))
      throw new UserError(`${name} still has a job. "longhaul wait ${name}" waits for it.`);
  }
  if (isWithin(run.record.specPath, run.dir))
    throw new UserError(`${run.dir} holds the run's spec too. Move that out first.`);
  for (const other of home.readableRuns().filter(({ name }) => !runs.some((one) => one.name === name))) {
    if (isWithin(other.dir, run.dir))
      throw new UserError(`${run.dir} holds the run ${other.name} too. Remove that first.`);
    if (isWithin(run.dir, other.dir) && handlerOf(other).parts)
      throw new UserError(
        `${run.name} is a step of ${other.name}, whose records rest on it. "longhaul rm ${other.name}" removes them all.`,
      );
  }
  return runs;
}

async function isAgreed(what: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await terminal.question(printable(`Remove ${what}? [y/N] `)).finally(() => terminal.close());
  return /^y(es)?$/i.test(reply.trim());
}
