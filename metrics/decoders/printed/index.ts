import { compilePattern } from '../../../domain/spec/metric-sources.js';
import { rowOf, type Decoder, type Entry, type Row } from '../../row.js';
import { jsonRows } from '../json.js';
import { LineSplitter } from '../lines.js';
import { parseNumber } from '../number.js';
import { Blocks } from './blocks.js';
import { Headings } from './headings.js';
import { Meters } from './meters.js';
import { pairsIn } from './pairs.js';
import { Tables } from './tables.js';
import { shownText, withoutBar } from './terminal.js';

export interface PrintedOptions {
  /** The spec's `metrics_pattern`. */
  patterns?: readonly string[];
  /** The script's own settings, as far as they are known. */
  settings?: ReadonlyMap<string, number>;
}

/** Such as `srun: Force Terminated StepId=23.0`, the summary that W&B's client prints, or the shell's word on a signal. */
const notTheScripts = /^(?:srun|slurmstepd\S{0,80}|wandb): |^(?:User defined|Real-time) signal \d/;
/** Such as `| __main__:train:42 - `. */
const loguruPlace = /\| [\w.]{1,200}:[\w<>]{1,200}:\d{1,9} - /;
const otherRank = /^\[rank ?([1-9]\d{0,5})\]/i;
const typicalSetting = /^(?:(?:n|num|max)_)?epochs$|^(?:batch_size|seed|num_workers|weight_decay)$/;

/** What a script prints. docs/metrics.md lists the forms. */
export function printedDecoder({ patterns = [], settings }: PrintedOptions = {}): Decoder {
  const [lines, blocks, tables] = [new LineSplitter(true), new Blocks(), new Tables()];
  const [meters, headings, matchers] = [new Meters(), new Headings(), patterns.map(patternReader)];
  const isEcho = ([name, value]: Entry): boolean => settings?.get(name) === value || typicalSetting.test(name);

  const rowIn = (line: string): Row => {
    const { text, heading } = blocks.read(line.includes(' - ') ? line.replace(loguruPlace, '| ') : line);
    const meter = meters.read(text);
    const row = meter
      ? { ...pairsIn(meter.text, heading ?? 'running'), pass: meter.pass }
      : (dictIn(text, heading) ?? tables.read(text) ?? pairsIn(text, heading));
    if (row.step === undefined && row.epoch === undefined) row.mayBeEcho = row.entries.some(isEcho);
    headings.apply(text, row);
    return row;
  };

  const rowsIn = (line: string, isLast: boolean): Row[] => {
    const shown = shownText(line);
    const matched = matchers.flatMap((match) => match(shown));
    if (notTheScripts.test(shown)) return matched;
    const { text, isBar } = withoutBar(shown, isLast);
    const row = rowIn(text);
    // A bar holds the last batch's values, and another rank those of its own share of the data.
    const rank = otherRank.exec(text)?.[1];
    if (isBar || rank) row.source ??= { isSide: true, run: rank };
    return row.entries.length > 0 ? [...matched, row] : matched;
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
