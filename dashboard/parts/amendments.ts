import type { CommonSummary } from '../../kinds/kind.js';
import { formatTime, shorten } from '../format.js';
import { html, type Content } from '../html.js';
import { panel } from './blocks.js';
import { plainTable } from './table.js';

const columns = ['Revision', 'When', 'Key', 'Before', 'After'].map((name) => ({ name }));

/** Each change that `amend` has made, the latest first. */
export function amendmentsPanel({ amendments }: CommonSummary): Content {
  const code = (text?: string): Content => (text === undefined ? '–' : html`<code>${shorten(text, 300)}</code>`);
  const rows = amendments
    .toReversed()
    .flatMap(({ revision, at, changes }) =>
      changes.map(({ key, before, after }) => [revision, at && formatTime(at), key, code(before), code(after)]),
    );
  return rows.length > 0 && panel('Amendments', plainTable(columns, rows));
}
