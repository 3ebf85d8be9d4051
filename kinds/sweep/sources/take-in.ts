import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { UserError } from '../../../domain/errors.js';
import type { Leaf } from '../../../domain/search/space/leaves.js';
import { Space } from '../../../domain/search/space/space.js';
import type { SourceSpec } from '../../../domain/spec/learn-from.js';
import { nearestWord } from '../../../domain/text.js';
import { decodeText } from '../../../store/encoding.js';
import { errorCode, unlessAbsent, type Fact } from '../../../store/files.js';
import type { Home } from '../../../store/home.js';
import { RunFolder } from '../../../store/run-folder.js';
import type { SweepRun } from '../plan-trial.js';
import { csvResults } from './csv.js';
import { digest } from './digest.js';
import { filesOf, isStandIn, remember, sourceOf, type Source } from './frozen.js';
import { runResults } from './run.js';
import type { ResultTable } from './table.js';

const mostBytes = 100 * 1024 * 1024;

/** Reads each entry of `learn_from` that the run does not have yet, and gives the files that hold them all. */
export async function takeInSources(run: SweepRun, home: Home): Promise<Fact[]> {
  const files: Fact[] = [];
  for (const entry of (run.spec.learnFrom ?? []).filter((entry) => !isStandIn(entry))) {
    const source = sourceOf(run, entry) ?? (await readSource(run, home, entry));
    remember(run, entry, source);
    files.push(...filesOf(run, entry, source));
  }
  return files;
}

async function readSource(run: SweepRun, home: Home, entry: SourceSpec): Promise<Source> {
  const space = new Space(run.spec.search);
  try {
    return digest(await readTable(run, home, entry.from, space.leaves), entry, run.spec, space);
  } catch (error) {
    if (errorCode(error) === 'EACCES')
      throw new UserError(`learn_from: ${entry.from} may not be read. Ask its owner for access.`);
    throw error instanceof UserError ? new UserError(`learn_from: ${entry.from} ${error.message}`) : error;
  }
}

async function readTable(
  { specDir }: SweepRun,
  home: Home,
  from: string,
  leaves: readonly Leaf[],
): Promise<ResultTable> {
  const path = resolve(specDir, from.replace(/^~(?=\/)/, homedir()));
  const stats = unlessAbsent(() => statSync(path));
  if (stats?.isFile()) {
    if (stats.size > mostBytes) throw new UserError('is over 100 MiB. Export fewer columns.');
    return csvResults(decodeText(readFileSync(path)), leaves);
  }
  const source =
    (stats?.isDirectory() ? RunFolder.open(path) : undefined) ??
    (home.runNames().includes(from) ? home.findRun(from) : undefined);
  if (source === undefined) {
    const nearest = nearestWord(
      from,
      home.runNames().filter((name) => name !== from),
    );
    const remedy = nearest ? `Did you mean the run ${nearest}?` : `Give a run's name, or a path from ${specDir}.`;
    throw new UserError(`is not a run, a run's folder or a file. ${remedy}`);
  }
  if (source.spec.kind !== 'sweep')
    throw new UserError(`is of kind ${source.spec.kind}, and has no trials. Name a sweep.`);
  return runResults(source.as('sweep'), leaves);
}
