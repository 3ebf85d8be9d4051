/* eslint-disable no-control-regex -- a terminal's codes start with ESC */
const cursorBack = /\u001b\[\d{0,4}[AFG]/;
const terminalCode = /\u001b\[[\d;?]{0,40}[A-Za-z]|\u0008/g;
/* eslint-enable no-control-regex */

/** The line without its colours, and without whatever the cursor has gone back over, as nested progress bars have it do. */
export function shownText(line: string): string {
  if (!line.includes('\u001b') && !line.includes('\b')) return line;
  return (line.split(cursorBack).at(-1) ?? '').replace(terminalCode, '');
}

/** tqdm's bar: how far it is, its times and rate, and then its own values up to a closing bracket. */
const bar =
  /(?:(\d{1,3})%\|[^|]{0,500}\| {0,9}\S{1,40}|\b\d{1,12}[a-z]{1,12}) \[[\d:]{4,12}(?:<[\d:?]{1,12})?,[^,\]]{0,40}((?:[^[\]]|\[[^[\]]{0,40}\]){0,4000})\]/;

/**
 * Leaves the words of a progress bar that is drawn for good. One that other text was printed after, or that was cut off
 * on its way, was only another redraw.
 */
export function withoutBar(line: string, isLast: boolean): { text: string; isBar?: boolean } {
  const match = line.includes('/s') || line.includes('s/') ? bar.exec(line) : null;
  if (match === null) return { text: line };
  const [whole, percent, values] = match;
  const after = line.slice(match.index + whole.length);
  if (after.trim() !== '' || (isLast && percent !== '100')) return { text: after };
  return { text: `${line.slice(0, match.index)} ; ${values}`, isBar: true };
}
