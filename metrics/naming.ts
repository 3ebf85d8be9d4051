import { basename, dirname, relative } from 'node:path';
import { groupBy } from '../domain/collections.js';
import { loosened, spaced } from '../domain/metrics/names.js';
import { isEventFile } from './named-files.js';
import { sourceKinds, splitWord } from './row.js';
import { countOf, firstValueOf, statOf, type Series } from './series.js';
import type { Run, Strand } from './strands.js';

/** Names each strand, and keeps one series of each name: that of the source which comes first in precedence. */
export function seriesOf(strands: readonly Strand[]): Series[] {
  const reported = strands.map(withoutEmptyRuns).filter(({ runs }) => runs.length > 0);
  const claimed = new Map<string, Series>();
  const kept: Series[] = [];
  for (const kind of sourceKinds) {
    const named = nameAll(reported.filter((strand) => strand.kind === kind));
    const fresh = named.filter((series) => survives(series, claimed.get(spaced(series.name))));
    for (const series of fresh) claimed.set(spaced(series.name), series);
    // A bare tag works where only one folder has it, and then beats the same name from a lesser source.
    for (const [series, other] of groupBy(fresh, ({ tag }) => tag))
      if (series && !other && !claimed.has(spaced(series.tag))) claimed.set(spaced(series.tag), series);
    for (const series of fresh) kept.push(series);
  }
  return kept;
}

function withoutEmptyRuns(strand: Strand): Strand {
  const runs = strand.runs.map((run) => ({ ...run, segments: run.segments.filter(({ count }) => count > 0) }));
  return { ...strand, runs: runs.filter(({ segments }) => segments.length > 0) };
}

/** Whether a series is listed although `rival`, from a better source, has its name. */
function survives(series: Series, rival: Series | undefined): boolean {
  if (rival === undefined) return true;
  const [run, ...others] = rival.runs;
  if (run && others.length === 0 && run.segments.every(({ origin }) => origin.isSummary) && series.runs.length === 1)
    rival.runs = series.runs.map(({ segments }) => ({ segments, summary: run.summary }));
  // Nothing says which of these two the user means, so neither keeps the bare name unless they agree.
  if (rival.kind !== 'mlflow' || series.kind !== 'tensorboard' || agree(rival, series)) return false;
  for (const one of [rival, series]) one.name = `${one.kind}/${one.name}`;
  return true;
}

function nameAll(strands: Strand[]): Series[] {
  const isFolder = ({ kind, file }: Strand): boolean => kind === 'tensorboard' || isEventFile(file);
  const root = commonFolder(strands.filter(isFolder));
  const inParts = strandsInParts(strands);
  return groupBy(strands, ({ name }) => name).flatMap((twins) => {
    const places = new Set(twins.map(({ place }) => place));
    const splits = new Set(twins.map(({ split }) => split?.toLowerCase()));
    const nearest = commonFolder(twins);
    const named = twins.map((strand) => {
      const { kind, name: tag, place, split } = strand;
      const folder =
        place === undefined
          ? ''
          : isFolder(strand)
            ? relative(root, place)
            : places.size > 1
              ? relative(nearest, place)
              : '';
      const name = [folder, split !== undefined && (splits.size > 1 || inParts.has(strand)) ? `${split} ${tag}` : tag]
        .filter(Boolean)
        .join('/');
      return { name, tag, kind, aliases: aliasesOf(strand), ...chooseRuns(strand.runs) };
    });
    const [first] = named as [Series];
    // Such as a table and an event file from one logger.
    const areCopies = places.size > 1 && !twins.every(isFolder) && named.every((series) => agree(series, first));
    return areCopies ? [{ ...first, name: first.tag, aliases: named.flatMap(({ aliases }) => aliases) }] : named;
  });
}

/** `Loss` in a line marked `Train`, and `val loss`, are one name for two parts of the data. Neither is plain `loss`. */
function strandsInParts(strands: readonly Strand[]): Set<Strand> {
  const parts = strands.map((strand) => {
    const [first = '', ...rest] = strand.name.split(' ');
    const [split, name] =
      rest.length > 0 && splitWord.test(first) ? [first, rest.join(' ')] : [strand.split, strand.name];
    return { strand, name: loosened(name), split: split?.toLowerCase() };
  });
  const toldApart = groupBy(parts, ({ name }) => name).filter(
    (alike) => alike.length > 1 && new Set(alike.map(({ split }) => split)).size === alike.length,
  );
  return new Set(toldApart.flat().map(({ strand }) => strand));
}

function aliasesOf({ kind, name, place, split }: Strand): string[] {
  const aliases = split === undefined ? [] : [`${split} ${name}`];
  // The Trainer's own W&B and TensorBoard callbacks call it so.
  if (kind === 'trainer' && !/^(eval|test)_/.test(name)) aliases.push(`train/${name}`);
  if (place === undefined) return aliases;
  const folders = place.split('/').slice(-3);
  aliases.push(...folders.map((_, index) => [...folders.slice(index), name].join('/')));
  // `add_scalars('loss', {'val': …})` writes `loss` to the folder `loss_val`, or with tensorboardX to `loss/val`.
  const key = basename(place).slice(name.length + 1);
  if (basename(place) === `${name.replaceAll('/', '_')}_${key}`) aliases.push(`${name}/${key}`);
  if (dirname(place).endsWith(`/${name}`)) aliases.push(`${name}/${basename(place)}`);
  return aliases;
}

function chooseRuns(all: Run[]): Pick<Series, 'runs' | 'sideRuns'> {
  const isSide = ({ segments }: Run): boolean => segments[0]?.origin.isSide === true;
  const [own, side] = [all.filter((run) => !isSide(run)), all.filter(isSide)];
  return own.length > 0 ? { runs: own, sideRuns: side } : { runs: side, sideRuns: [] };
}

function commonFolder(strands: readonly Strand[]): string {
  const [first = '/', ...others] = new Set(strands.flatMap(({ place }) => place ?? []));
  let folder = first;
  for (const place of others)
    while (folder !== dirname(folder) && !`${place}/`.startsWith(`${folder}/`)) folder = dirname(folder);
  return folder;
}

/** Whether one holds the other's numbers, or just its result. Event files keep only 32 bits. */
function agree(one: Series, other: Series): boolean {
  const isNear = (a = NaN, b = NaN): boolean => Object.is(a, b) || Math.abs(a - b) <= 1e-6 * Math.abs(a);
  const [counts, marks] = [
    [one, other].map(({ runs }) => runs.reduce((sum, run) => sum + countOf(run), 0)),
    [one, other].map((series) => {
      const { last, min, max } = statOf(series);
      return [last, min, max, firstValueOf(series)];
    }),
  ] as [[number, number], [number[], number[]]];
  if (counts[0] === counts[1]) return marks[0].every((mark, index) => isNear(mark, marks[1][index]));
  return counts.includes(1) && marks[0].slice(0, 3).some((mark, index) => isNear(mark, marks[1][index]));
}
