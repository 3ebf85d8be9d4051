import { UserError } from '../domain/errors.js';
import { columns, formatNumber } from '../domain/format.js';
import { FieldError } from '../domain/spec/fields.js';
import { compilePattern } from '../domain/spec/metric-sources.js';
import type { MetricsFile } from '../metrics/file-reader.js';
import { warningsOf } from '../metrics/measure.js';
import { findFiles, placeOf } from '../metrics/named-files.js';
import { MetricsReader } from '../metrics/reader.js';
import { countOf, firstValueOf, statOf } from '../metrics/series.js';
import { answer, type JsonOption } from './output.js';

export interface MetricsOptions extends JsonOption {
  pattern?: string[];
}

/** Shows what a run would read from a log, a metrics file or a folder of them. */
export async function metrics(path: string, options: MetricsOptions): Promise<void> {
  const { pattern: patterns = [] } = options;
  patterns.forEach(checkPattern);
  const paths = await findFiles({ path, pattern: path }, process.cwd());
  if (paths.length === 0)
    throw new UserError(
      `${path} is neither a file nor a folder with TensorBoard events, .csv or .jsonl files. Check the path.`,
    );

  const files = paths.map((path): MetricsFile => ({ path, kind: 'log', place: placeOf(path), attempt: 1 }));
  const reported = await new MetricsReader({ patterns }).read(files, () => true);
  const series = reported.series.map((one) => {
    const { last, min = null, max = null } = statOf(one);
    const reports = one.runs.reduce((sum, run) => sum + countOf(run), 0);
    return { name: one.name, reports, first: firstValueOf(one), last, min, max };
  });
  const unmatched = patterns.length > 0 && !reported.series.some(({ kind }) => kind === 'pattern');
  const warnings = [
    ...warningsOf(reported),
    ...reported.series.flatMap(({ name, runs }) =>
      runs.length > 1 ? `${name} is the mean of ${runs.length} runs.` : [],
    ),
    ...(unmatched ? ['--pattern found no number. It is tried on each line of printed text.'] : []),
    ...(series.length === 0 && !unmatched
      ? [`No metric was found. Say where one is, as in --pattern 'BLEU = (?P<bleu>[\\d.]+)'.`]
      : []),
  ];

  answer(options, { series, warnings }, () => {
    const rows = series.map(({ name, reports, first, last, min, max }) => [
      name,
      ...[reports, first, last, min, max].map((value) => (value === null ? '' : formatNumber(value))),
    ]);
    const table = rows.length > 0 ? columns([['NAME', 'REPORTS', 'FIRST', 'LAST', 'MIN', 'MAX'], ...rows]) : [];
    return [...table, ...warnings.map((warning) => `Warning: ${warning}`)].join('\n');
  });
}

function checkPattern(pattern: string): void {
  try {
    compilePattern(pattern);
  } catch (error) {
    throw error instanceof FieldError ? new UserError(`--pattern ${error.message}`) : error;
  }
}
