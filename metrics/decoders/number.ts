// Every repetition is bounded, so that a failed match costs no more on a line of a million digits.
const digits = String.raw`(?:[1-9]\d{0,2}(?:,\d{3}){1,5}|\d{1,320})(?:\.\d{0,400})?|\.\d{1,400}`;

export const nonFinite = '[Nn][Aa][Nn]|[Ii][Nn][Ff](?:inity|INITY)?';

/** A number as Python, C or JavaScript prints it, with or without commas between its thousands. */
export const numberText = String.raw`[+\u2212-]?(?:(?:${digits})(?:[Ee][+-]?\d{1,4})?|${nonFinite})`;

/** What PyTorch, NumPy, JAX and TensorFlow print before a scalar. */
export const scalarOpening = String.raw`(?:tensor|array|Array|DeviceArray|tf\.Tensor|(?:np|numpy)\.(?:float|int)\d{2})\(`;

const scalar = String.raw`(?:${scalarOpening}\[{0,2}(${numberText})\]{0,2}(?:, ?\w+=(?:[^()]|\(\)){0,200})?\))`;
const wholeValue = new RegExp(
  String.raw`^(?:${scalar}|\[(${numberText})\]|(${numberText}) ?%?(?: ?(?:±|\+/?-) ?[\d.]{1,30}%?)?)$`,
);

/** Matches a scalar such as `tensor(0.4, device='cuda:0')`. Its first group is the number. */
export const wrappedScalar = new RegExp(scalar);

/** For text that `numberText` has matched. */
export function toNumber(text: string): number {
  const number = Number(text);
  if (!Number.isNaN(number)) return number;
  const plain = text.replace('\u2212', '-').replaceAll(',', '');
  return Number(plain.replace(/inf(inity)?/i, 'Infinity'));
}

/** The number that a cell holds and nothing else: `0.4`, `93.1%`, `tensor(0.4)`, `[0.4]`, `0.4 ± 0.1`, `nan`. */
export function parseNumber(text: string): number | undefined {
  const written = text.trim();
  const match = wholeValue.exec(written) ?? wholeValue.exec(written.normalize('NFKC'));
  return match ? toNumber(match[1] ?? match[2] ?? match[3] ?? '') : undefined;
}
