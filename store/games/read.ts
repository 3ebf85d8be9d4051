import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { UserError } from '../../domain/errors.js';
import { formatOfContent, formatOfName, unpackedName, type GameFormat } from '../../domain/games/format.js';
import { JsonLinesParser } from '../../domain/games/json-lines.js';
import { PgnParser } from '../../domain/games/pgn.js';
import type { GameRecord, LineParser, OnRecord } from '../../domain/games/record.js';
import { SgfParser } from '../../domain/games/sgf.js';
import { TwoGtpParser } from '../../domain/games/twogtp.js';
import { readCsv } from './csv.js';
import { readLines } from './lines.js';

const maxGameMegabytes = 16;
const lineParsers = { pgn: PgnParser, sgf: SgfParser, jsonl: JsonLinesParser, twogtp: TwoGtpParser };
/** Any other fault, such as a stale NFS handle, may pass, and says nothing about the file. */
const lastingFaults = new Map([
  ...['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG'].map(
    (code) => [code, 'There is no such file. Check the path.'] as const,
  ),
  ...['EACCES', 'EPERM'].map((code) => [code, 'You may not read it. Check its permissions.'] as const),
  ['EISDIR', 'It is a folder, and no PGN, SGF, JSON Lines or CSV file was read from it. Name the files.'],
]);

/**
 * Streams a file's records to `onRecord`, and returns the file's format. A bad record is reported as one and reading
 * goes on; a file that can never be read as it is throws a UserError, whose message leaves the path to the caller.
 */
export async function readGames(path: string, onRecord: OnRecord): Promise<GameFormat> {
  const batches = readLines(open(path));
  try {
    return await parse(batches, formatOfName(path), onRecord);
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (code?.startsWith('Z_')) throw new UserError(`It cannot be unpacked (${message}). Pack or copy it again.`);
    if (!syscall) throw error;
    const problem = lastingFaults.get(code ?? '');
    if (problem) throw new UserError(problem, { cause: error });
    throw new Error(`${path} could not be read (${message}). Check its file system.`, { cause: error });
  } finally {
    await batches.return(undefined);
  }
}

function open(path: string): Readable {
  // A fault of either stream reaches whoever reads the last, so the callback has nothing to do.
  if (/\.gz$/i.test(path)) return pipeline(createReadStream(path), createGunzip({ chunkSize: 65_536 }), () => {});
  if (unpackedName(path) !== path) throw new UserError('Only gzip is unpacked. Unpack it, or pack it as .gz.');
  return createReadStream(path);
}

async function parse(
  batches: AsyncGenerator<string[]>,
  named: GameFormat | undefined,
  onRecord: OnRecord,
): Promise<GameFormat> {
  const first = await batches.next();
  const firstLines = first.done ? [] : first.value;
  // All sorts of files end in .dat.
  const format = named === undefined || named === 'twogtp' ? formatOfContent(firstLines) : named;

  // Parsers hold the current game, so one that never ends would fill the memory.
  let heldCharacters = 0;
  const release = (record: GameRecord): void => {
    heldCharacters = 0;
    onRecord(record);
  };
  async function* allBatches(): AsyncGenerator<string[]> {
    yield firstLines;
    for await (const lines of batches) {
      if (heldCharacters > maxGameMegabytes * 2 ** 20) {
        throw new UserError(`No game ends within ${maxGameMegabytes} MB. Look for an unclosed bracket or quote.`);
      }
      heldCharacters += lines.reduce((sum, line) => sum + line.length, 0);
      yield lines;
    }
  }

  if (format === 'csv') await readCsv(firstLines, allBatches(), release);
  else await feed(new lineParsers[format](release), allBatches());
  return format;
}

async function feed(parser: LineParser, batches: AsyncIterable<string[]>): Promise<void> {
  let line = 0;
  for await (const lines of batches) for (const text of lines) parser.read(text, ++line);
  parser.end();
}
