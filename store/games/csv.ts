import { pipeline } from 'node:stream/promises';
import { parse } from 'csv-parse';
import { UserError } from '../../domain/errors.js';
import { layoutOf, recordOfCells, type CsvLayout } from '../../domain/games/csv.js';
import type { OnRecord } from '../../domain/games/record.js';

/** Titles and notes may come before the header. */
const maxLinesBeforeHeader = 50;

/** `firstLines` is the start of `batches`, in which the header is looked for. */
export async function readCsv(
  firstLines: string[],
  batches: AsyncIterable<string[]>,
  onRecord: OnRecord,
): Promise<void> {
  if (firstLines.every((line) => line.trim() === '')) return;
  const { layout, position } = findLayout(firstLines);
  let lastLine = position;
  const parser = parse({
    delimiter: layout.delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: true,
    ltrim: true,
  });
  let isCutShort = false;
  parser.on('skip', () => (isCutShort = true));

  async function* textFromHeader(): AsyncGenerator<string> {
    let skipped = position;
    for await (const lines of batches) {
      yield `${lines.slice(skipped).join('\n')}\n`;
      skipped = 0;
    }
  }
  async function readRows(rows: AsyncIterable<string[]>): Promise<void> {
    for await (const cells of rows) {
      const trimmed = cells.map((cell) => cell.trim());
      const record = recordOfCells(trimmed, layout, lastLine + 1);
      lastLine += cells.reduce((lines, cell) => lines + (cell.match(/\n/g)?.length ?? 0), 1);
      if (record) onRecord(record);
    }
  }
  await pipeline(textFromHeader, parser, readRows);
  const problem = 'A quote hides the rest of the file. Close or remove it.';
  if (isCutShort) onRecord({ kind: 'broken', line: lastLine + 1, problem });
}

function findLayout(lines: string[]): { layout: CsvLayout; position: number } {
  const firstRow = lines.findIndex((line) => line.trim() !== '' && !line.startsWith('#'));
  for (const [position, line] of lines.slice(0, maxLinesBeforeHeader).entries()) {
    const layout = layoutOf(line, position === firstRow);
    if (layout) return { layout, position };
  }
  throw new UserError('It is not PGN, SGF or JSON Lines, and has no CSV header. Start CSV with first,second,result.');
}
