import { splitWord } from '../../row.js';
import { labelOf } from './names.js';

const settingsWord = String.raw`(?:args|arguments|config|configuration|cfg|hparams|hyper-?parameters|params|parameters|settings|options|opts|flags)`;
/** Such as `args: {`, or `Config:` with nothing or with names after it. `params: 1200` is a count. */
const settingsLabel = new RegExp(String.raw`\b${settingsWord}['"]?(?: {0,9}[:=] {0,9}(?![ \d.])| (?=[{(]))`, 'i');
/** Such as `Namespace(lr=`, `Conv2d(3, 16, bias=` or `TrainingArguments(` at the end of a line. */
const objectOpening = /\b([A-Za-z][\w.]{0,80})\((?=$|(?:[\w.]{1,40}, ){0,4}\w{1,80}=)/;
const resultClass =
  /(?:result|metric|score|stat|output|report|summary|record|log|eval)s?$|^(?:tensor|array|tf\.tensor)$/i;
const heading = /^\s{0,200}['"]?([\p{L}_][\p{L}\p{N}_ /-]{0,60})['"]?: ?\{?$/u;
/** Such as `------ Options ------`. */
const settingsTitle = new RegExp(String.raw`^[-=*#]{3,200} ?(?!end|\s)[\w ]{0,30}${settingsWord} ?[-=*#]{3}`, 'i');

interface Block {
  indent: number;
  /** Absent for a dump of settings. */
  heading?: string;
}

/** Follows what spans lines: dumps of settings, which are left out, and headings, which say what the lines under them are of. */
export class Blocks {
  private readonly open: Block[] = [];

  /** The part of the line that may hold results, and the heading that it stands under. */
  read(line: string): { text: string; heading?: string } {
    if (this.isInSettings(line)) return { text: '' };
    const { text, isOpen } = withoutSettings(line);
    const above = this.open.at(-1)?.heading;
    const name = isOpen ? undefined : headingOf(line);
    if ((isOpen || name !== undefined) && this.open.length < 16)
      this.open.push({ indent: indentOf(line), heading: name });
    return { text, heading: above };
  }

  private isInSettings(line: string): boolean {
    if (this.open.length === 0) return false;
    // Some dumps, such as Hugging Face's, indent nothing and end each line with a comma.
    if (this.open.at(-1)?.heading === undefined && line.trimEnd().endsWith(',')) return true;
    const indent = indentOf(line);
    while ((this.open.at(-1)?.indent ?? -1) >= indent) this.open.pop();
    return this.open.length > 0 && this.open.at(-1)?.heading === undefined;
  }
}

function headingOf(line: string): string | undefined {
  if (!line.endsWith(':') && !line.endsWith('{')) return undefined;
  const name = heading.exec(line)?.[1];
  if (name === undefined) return undefined;
  // A key of a dict always names what it holds. Prose such as "New best model:" does not.
  return name.split(' ').find((word) => splitWord.test(word)) ?? (line.endsWith('{') ? name : labelOf(line.trim()));
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** Cuts dumps of settings out of a line. `isOpen` says that the last goes on in the lines below. */
function withoutSettings(line: string): { text: string; isOpen: boolean } {
  if (settingsTitle.test(line)) return { text: '', isOpen: true };
  const label = settingsLabel.exec(line);
  if (label === null) return withoutObjects(line);
  const [before, from] = [line.slice(0, label.index), label.index + label[0].length];
  const bracket = /^[\w.]{0,80}[{([]/.exec(line.slice(from, from + 81));
  const end = bracket ? closingOf(line, from + bracket[0].length - 1) : undefined;
  if (end !== undefined) return withoutObjects(`${before} ; ${line.slice(end)}`);
  return { text: withoutObjects(before).text, isOpen: bracket !== null || line.slice(from).trim() === '' };
}

function withoutObjects(line: string): { text: string; isOpen: boolean } {
  if (!line.includes('(')) return { text: line, isOpen: false };
  const openings = new RegExp(objectOpening, 'g');
  let [text, from] = ['', 0];
  for (let match; (match = openings.exec(line));) {
    if (resultClass.test(match[1] ?? '')) continue;
    text += `${line.slice(from, match.index)} ; `;
    const end = closingOf(line, openings.lastIndex - 1);
    if (end === undefined) return { text, isOpen: true };
    from = openings.lastIndex = end;
  }
  return { text: text + line.slice(from), isOpen: false };
}

/** Just past the bracket that closes the one at `start`. */
function closingOf(line: string, start: number): number | undefined {
  for (let [at, depth] = [start, 0]; at < line.length; at++) {
    if ('({['.includes(line[at] as string)) depth++;
    else if (')}]'.includes(line[at] as string) && --depth === 0) return at + 1;
  }
  return undefined;
}
