import { compilePattern } from '../../../domain/spec/metric-sources.js';
import { rowOf, type Decoder, type Entry, type Row } from '../../row.js';
import { jsonRows } from '../json.js';
import { LineSplitter } from '../lines.js';
import { parseNumber } from '../number.js';
import { Blocks } from './blocks.js';
import { pairsIn } from './pairs.js';
import { Tables } from './tables.js';
import { shownText, withoutBar } from './terminal.js';

export interface PrintedOptions {
  /** The spec's `metrics_pattern`. */
  patterns?: readonly string[];
  /** The script's own settings, as far as they are known. */
  settings?: ReadonlyMap<string, number>;
}

/** Such as `srun: Force Terminated StepId=23.0`, or the summary that W&B's client prints as it ends. */
const notTheScripts = /^(?:srun|slurmstepd\S{0,80}|wandb): /;
const typicalSetting = /^(?:(?:n|num|max)_)?epochs$|^(?:batch_size|seed|num_workers|weight_decay)$/;

/** What a script prints. docs/metrics.md lists the forms. */
export function printedDecoder({ patterns = [], settings }: PrintedOptions = {}): Decoder {
  const [lines, blocks, tables] = [new LineSplitter(true), new Blocks(), new Tables()];
  const matchers = patterns.map(patternReader);
  let epoch: number | undefined;

  const rowIn = (line: string): Row | undefined => {
    const { text, heading } = blocks.read(line);
    const row = dictIn(text, heading) ?? tables.read(text) ?? pairsIn(text, heading);
    const isEcho = ([name, value]: Entry): boolean => settings?.get(name) === value || typicalSetting.test(name);
    if (row.step === undefined && row.epoch === undefined) row.mayBeEcho = row.entries.some(isEcho);
    // An epoch's number often stands on a line of its own, above its results.
    epoch = row.epoch ??= epoch;
    return row.entries.length > 0 ? row : undefined;
  };

  const rowsIn = (line: string, isLast: boolean): Row[] => {
    const shown = shownText(line);
    const matched = matchers.flatMap((match) => match(shown));
    const row = notTheScripts.test(shown) ? undefined : rowIn(withoutBar(shown, isLast));
    return row ? [...matched, row] : matched;
  };
  return {
    push: (chunk) => lines.push(chunk).flatMap((line) => rowsIn(line, false)),
    end: () => lines.end().flatMap((line) => rowsIn(line, true)),
  };
}

function dictIn(text: string, heading: string | undefined): Row | undefined {
  const start = text.indexOf('{');
  const end = start < 0 ? -1 : text.lastIndexOf('}') + 1;
  const [dict, another] = (end > start && jsonRows(text.slice(start, end), { listsAreCurves: false })) || [];
  if (dict === undefined || another !== undefined) return undefined;
  const { entries, step, epoch, source, split } = pairsIn(`${text.slice(0, start)} | ${text.slice(end)}`, heading);
  const inner = dict.entries.map(([name, value, own]): Entry => [name, value, own ?? split]);
  return {
    entries: [...entries, ...inner],
    step: dict.step ?? step,
    epoch: dict.epoch ?? epoch,
    source: dict.source ?? source,
  };
}

function patternReader(source: string): (line: string) => Row[] {
  const pattern = compilePattern(source);
  const names = Object.keys(pattern.namedGroups());
  return (line) => {
    const rows: Row[] = [];
    for (const matcher = pattern.matcher(line); matcher.find();) {
      const entries = names.flatMap((name): Entry[] => {
        // `[\d.]+` takes in the full stop of a sentence.
        const value = parseNumber((matcher.group(name) ?? '').replace(/\.$/, ''));
        return value === undefined ? [] : [[name, value]];
      });
      rows.push(rowOf(entries, [], { source: { kind: 'pattern' } }));
    }
    return rows;
  };
}
