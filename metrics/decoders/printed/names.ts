import { counterOf, splitWord, type Counter } from '../../row.js';
import { nonFinite, scalarOpening } from '../number.js';

// Ranges in place of \p{L}, which is several times slower. They leave out symbols and the lines of boxes.
export const letters = String.raw`A-Za-z_\u00c0-\u02ff\u0370-\u1fff\u3040-\ud7ff`;
const inside = String.raw`${letters}\d\u00b2`;
const word = String.raw`(?:(?:[Tt]op|[Cc]lass) \d{1,3}(?= )|(?!(?:${nonFinite})\b)[${letters}](?:[${inside}./@'^+-]{0,198}[${inside}])?)`;

/** Up to five words, and perhaps a remark in brackets, as in `mAP50(B)`. */
export const nameText = String.raw`${word}(?: ${word}){0,4}(?: ?\([\w%@./ -]{1,12}\))?`;

export interface Name {
  name: string;
  words: number;
  counter?: Counter;
  /** The part of the data that one of its words names. */
  split?: string;
  /** It says by itself what part of the data it is of, as `val_loss` does. */
  hasSplit: boolean;
}

/** Words that come before a name without belonging to it: a logger's level, the unit of the number before. */
const noise = /^(?:INFO|DEBUG|WARN(?:ING)?|ERROR|NOTICE|[AP]M|UTC|m?s|secs?|seconds|minutes|it\/s|[KMG]i?B|and|with)$/;
const mostKnown = 10_000;
const known = new Map<string, Name>();

/** What the words before a number come to. A log has few names and many lines, so each is worked out once. */
export function nameOf(written: string): Name {
  const found = known.get(written);
  if (found) return found;
  if (known.size >= mostKnown) known.clear();
  // A slice of a string would keep alive the whole chunk that it was cut from.
  const text = Buffer.from(written).toString();
  const all = text.split(' ');
  const words = all.slice(all.slice(0, -1).findLastIndex((word) => noise.test(word)) + 1);
  const split = text.split(/ |'s |[()]/).find((word) => splitWord.test(word));
  const rest = words
    .join(' ')
    .replace(/ ?\(.*/, '')
    .split(' ');
  const name = {
    name: words.join(' '),
    words: words.length,
    counter: counterOf(
      rest.filter((word) => word !== split && !/^(?:start|finish|end|of|begin)/i.test(word)).join(' '),
    ),
    split,
    hasSplit: words.some((word) => word.split(/[_/.'()-]/).some((part) => splitWord.test(part))),
  };
  known.set(text, name);
  return name;
}

/** The last word in free text that names a part of the data. `train.py` does not. */
export function splitIn(text: string): string | undefined {
  return text.split(/[\s:,;|[\](){}=*]+/).findLast((word) => splitWord.test(word));
}

const leadingLabel = /^([A-Za-z][\w-]{0,40}):(?:$| {1,9}[A-Za-z{])/;
const isPair = new RegExp(`^[^:]{1,41}: {1,9}(?:(?:${nonFinite})\\b|${scalarOpening})`);
const plainLabel =
  /^(?:info|debug|warn(?:ing)?|error|note|final|best|done|finished|summary|(?:result|metric|score|stat|log)s?)$/i;

/** A word such as `cifar10:` that opens a line and says what its numbers are of. `Final:` does not. */
export function labelOf(text: string): string | undefined {
  const label = leadingLabel.exec(text)?.[1];
  // The word in `loss: nan` or `loss: tensor(0.4)` is a name.
  return label === undefined || plainLabel.test(label) || isPair.test(text) ? undefined : label;
}
