import type * as Yaml from 'yaml';
import type { Document, Node, Pair, Scalar, YAMLError } from 'yaml';
import { lazy } from '../lazy.js';
import { isMap, type Value, type ValueMap } from '../values.js';
import { SpecError, type KeyPath } from './problems.js';

const yaml = lazy<typeof Yaml>('yaml');

export const specLimits = { bytes: 1024 * 1024, depth: 64, nodes: 200_000 };

export interface SpecDocument {
  value: Value;
  /** The line of the key at `path`, or of its nearest ancestor that the file has. */
  lineOf(path: KeyPath): number | undefined;
}

/** Reads YAML or JSON. `root` is where the text stands in a spec, for a value given on the command line. */
export function readDocument(saved: string, source: string, root: KeyPath = []): SpecDocument {
  const text = tidy(saved);
  const lineCounter = new (yaml().LineCounter)();
  const lineAt = (offset: number): number => lineCounter.linePos(Math.min(offset, text.length - 1)).line;
  const document = yaml().parseDocument(text, {
    lineCounter,
    intAsBigInt: true,
    prettyErrors: false,
    uniqueKeys: false,
  });
  const [error] = document.errors;
  if (error)
    throw new SpecError(source, [{ path: root, line: lineAt(error.pos[0]), message: syntaxAdvice(error, text) }]);

  const reader = new NodeReader(document, source, lineAt);
  const value = reader.read(document.contents, root);
  const lineOf = (path: KeyPath): number | undefined =>
    reader.lines.get(path.join('\0')) ?? (path.length > 0 ? lineOf(path.slice(0, -1)) : undefined);
  return { value, lineOf };
}

function tidy(saved: string): string {
  const lines = saved.replace(/\r\n?/g, '\n').trimEnd();
  // Copying from a web page leaves no-break spaces in the indentation and after keys.
  const spaced = lines.replace(/(?<=^|\n)[ \u00a0-]*(?:[\w./-]+:[ \u00a0]*)?/g, (lead) =>
    lead.replaceAll('\u00a0', ' '),
  );
  // The parser would take a closing `---` for a second document.
  return `${spaced.replace(/\n---$/, '')}\n`;
}

// The parser's own messages may quote the file, and these can end up in a history that other users can read.
function syntaxAdvice({ code, pos }: YAMLError, text: string): string {
  if (code === 'TAB_AS_INDENT') return 'is indented with a tab. Use spaces.';
  if (code === 'MULTIPLE_DOCS') return 'holds a second document. Remove the "---" line, or split the file.';
  if (code === 'RESOURCE_EXHAUSTION') return `nests more than ${specLimits.depth} deep. Flatten it.`;
  if (text.slice(Math.max(0, pos[0] - 1), pos[0] + 1) === '${')
    return 'has a macro inside [ ] or { }. Put it in quotes.';
  const fault = code.toLowerCase().replaceAll('_', ' ');
  return `is not valid YAML (${fault}). Check the indentation, brackets and quotes, and quote text that holds ": ".`;
}

class NodeReader {
  readonly lines = new Map<string, number>();
  private nodesRead = 0;

  constructor(
    private readonly document: Document,
    private readonly source: string,
    private readonly lineAt: (offset: number) => number,
  ) {}

  read(unknownNode: unknown, path: KeyPath, depth = 0): Value {
    const node = unknownNode as Node | null;
    if (node === null) return null;
    if (depth > specLimits.depth) this.refuse(node, [], `nests more than ${specLimits.depth} deep. Flatten it.`);
    if (++this.nodesRead > specLimits.nodes) {
      this.refuse(node, [], `expands to more than ${specLimits.nodes} values. Use fewer aliases or shorter lists.`);
    }
    if (yaml().isAlias(node)) {
      const target =
        node.resolve(this.document) ??
        this.refuse(node, path, 'names an anchor that is not set above it. Set it, or quote the text.');
      return this.read(target, path, depth + 1);
    }
    if (yaml().isCollection(node) && node.flow) this.checkParentheses(node.items, path);
    if (yaml().isSeq(node)) return node.items.map((item, index) => this.readAt(item, item, [...path, index], depth));
    return yaml().isMap(node) ? this.readMap(node.items, path, depth) : this.readScalar(node, path);
  }

  private readAt(key: unknown, value: unknown, path: KeyPath, depth: number): Value {
    const read = this.read(value, path, depth + 1);
    const offset = (key as Node | null)?.range?.[0];
    if (offset !== undefined) this.lines.set(path.join('\0'), this.lineAt(offset));
    return read;
  }

  private readMap(pairs: Pair[], path: KeyPath, depth: number): ValueMap {
    const own = new Map<string, Value>();
    const merged: ValueMap[] = [];
    for (const { key, value } of pairs) {
      if (!yaml().isScalar(key))
        this.refuse(key as Node, path, 'has a key that is not text. Put text with { } in quotes.');
      const name = key.source ?? '';
      if (own.has(name)) this.refuse(key, [...path, name], 'is given twice. Keep one.');
      if (name === '__proto__') this.refuse(key, [...path, name], 'is a reserved name. Choose another.');
      if (name !== '<<' || key.type !== 'PLAIN') own.set(name, this.readAt(key, value, [...path, name], depth));
      else {
        const maps = [this.read(value, path, depth + 1)].flat();
        if (!maps.every(isMap)) this.refuse(key, path, 'merges something that is not a map. Write <<: *anchor.');
        merged.unshift(...maps.reverse());
      }
    }
    return Object.fromEntries([...merged.flatMap((map) => Object.entries(map)), ...own]);
  }

  private readScalar(node: Scalar, path: KeyPath): Value {
    const written = node.source ?? '';
    if (node.type !== 'PLAIN' || node.tag !== undefined || written === '') return node.value as Value;
    if (isShellText(withinStep(path))) return written;
    // Specs are written for PyYAML and by Python users, so their spellings count too.
    if (/^(yes|on|no|off)$/i.test(written)) return /^(yes|on)$/i.test(written);
    if (written === 'None' && !isParameterValue(withinStep(path))) return null;
    if (/^[+-]?[1-9]\d*(_\d+)+$/.test(written)) return BigInt(written.replaceAll('_', ''));
    if (/^[+-]?0+[1-7][0-7]+$/.test(written)) {
      this.refuse(node, path, 'starts with a zero, which PyYAML reads as octal. Drop the zero, or quote it as text.');
    }
    return node.value as Value;
  }

  /** Inside `[ ]` or `{ }`, YAML ends `(2, 7)` at its comma, and gives the texts `(2` and `7)`. */
  private checkParentheses(items: readonly unknown[], path: KeyPath): void {
    const words = items
      .flatMap((item) => (yaml().isPair(item) ? [item.key, item.value] : [item]))
      .filter((node): node is Scalar => yaml().isScalar(node) && node.type === 'PLAIN');
    const opens = words.findIndex(({ source = '' }) => source !== '(' && depthAfter(source) > 0);
    if (opens < 0 || !words.slice(opens).some(({ source = '' }) => depthAfter(source) < 0)) return;
    const remedy = "Write a list, such as [2, 7], or put the text in quotes: '(2, 7)'.";
    this.refuse(words[opens] ?? null, path, `has ( ) around a comma, where YAML cuts it in two. ${remedy}`);
  }

  private refuse(node: Node | null, path: KeyPath, message: string): never {
    throw new SpecError(this.source, [{ path, line: this.lineAt(node?.range?.[0] ?? 0), message }]);
  }
}

/** What a campaign writes for a step reads as it would in the step's own spec. */
function withinStep(path: KeyPath): KeyPath {
  const [steps, , part, key = '', ...rest] = path;
  const isWithin = steps === 'steps' && (part === 'spec' || part === 'set');
  return isWithin ? withinStep([...String(key).split('.'), ...rest]) : path;
}

/** In a command or an environment, `1.50` and `off` are the text that was typed. */
function isShellText(path: KeyPath): boolean {
  const shellKeys: KeyPath = ['command', 'args', 'cwd', 'env', 'setup', 'options', 'notify'];
  const dataKeys: KeyPath = ['parameters', 'initial', 'notes', 'pod', 'inputs'];
  return path.some((key) => shellKeys.includes(key)) && !path.some((key) => dataKeys.includes(key));
}

/** W&B reads `None` there as text, and a sweep may try it beside `null`. */
function isParameterValue(path: KeyPath): boolean {
  return path[0] === 'initial' ? path.length > 2 : path[0] === 'parameters' && path.slice(2).some(holdsValues);
}

function holdsValues(key: string | number): boolean {
  return key === 'value' || key === 'values' || key === 'when';
}

function depthAfter(text: string): number {
  return text.split('(').length - text.split(')').length;
}
