import { UserError } from '../errors.js';
import { formatPythonJson } from '../json.js';
import { flatten, isMap, type Value, type ValueMap } from '../values.js';
import { readDocument } from './document.js';
import type { KeyPath } from './problems.js';

/** `backend: slurm` is short for `backend: {type: slurm}`, and so on. */
const shortFor = new Map<unknown, string>([
  ['backend', 'type'],
  ['budget', 'time'],
  ['metric', 'name'],
]);

/** Applies one `key.path=value` to `document` in place, and returns the path that it set. */
export function applyOverride(document: ValueMap, override: string): KeyPath {
  const [, key, text] = /^([^=]+)=(.*)$/s.exec(override) ?? [];
  if (key === undefined || text === undefined || key.split('.').some((step) => ['', '__proto__'].includes(step))) {
    throw new UserError(`--set ${override}: write it as key=value, such as run_cap=20 or parameters.lr.max=0.1.`);
  }
  // Errors name an item as `stages[0]`, so users write it so too.
  const path = resolvePath(document, key.replace(/\[(\d+)\](?=\.|\[|$)/g, '.$1').split('.'));
  let parent = document as Record<string | number, Value>;
  for (const step of path.slice(0, -1)) {
    const inner = Object.hasOwn(parent, step) ? parent[step] : undefined;
    const field = shortFor.get(step);
    const grown: ValueMap = field && typeof inner === 'string' ? { [field]: inner } : {};
    parent = (parent[step] = typeof inner === 'object' && inner !== null ? inner : grown) as typeof parent;
  }
  const [last = '', { value }] = [path.at(-1), readDocument(text, '--set', path)];
  // A parameter has no default to go back to.
  if (value === null && path.at(-2) === 'parameters' && Object.hasOwn(parent, last))
    Reflect.deleteProperty(parent, last);
  else parent[last] = value;
  return path;
}

/** Names may hold dots themselves, so the longest one that the document has is taken. A stage or a step goes by its name too. */
function resolvePath(value: Value | undefined, steps: string[]): KeyPath {
  if (steps.length === 0) return [];
  if (Array.isArray(value)) {
    const named = value.findIndex((item) => isMap(item) && item.name === steps[0]);
    const index = named >= 0 ? named : Number(steps[0]);
    if (!(index in value))
      throw new UserError(`--set: the list has no item ${steps[0]}. Give its name, or count from 0.`);
    return [index, ...resolvePath(value[index], steps.slice(1))];
  }
  for (let length = steps.length; length > 0 && isMap(value); length--) {
    const name = steps.slice(0, length).join('.');
    if (Object.hasOwn(value, name)) return [name, ...resolvePath(value[name], steps.slice(length))];
  }
  return steps;
}

export interface Difference {
  key: string;
  before?: string;
  after?: string;
}

/** What changed between two specs. Comments, layout and the order of keys do not count. */
export function differences(before: ValueMap, after: ValueMap): Difference[] {
  const [old, current] = [printedByKey(before), printedByKey(after)];
  return [...new Set([...old.keys(), ...current.keys()])]
    .map((key) => ({ key, before: old.get(key), after: current.get(key) }))
    .filter((difference) => difference.before !== difference.after);
}

function printedByKey(document: ValueMap): Map<string, string> {
  return new Map(flatten(spreadLists(document) as ValueMap).map(([key, value]) => [key, formatPythonJson(value)]));
}

/** A list of maps, such as `stages`, is compared item by item. */
function spreadLists(value: Value): Value {
  if (!isMap(value) && !(Array.isArray(value) && value.some(isMap))) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, spreadLists(inner)]));
}

export function differenceLines({ key, before, after }: Difference): string[] {
  return [
    ...(before === undefined ? [] : [`- ${key}: ${before}`]),
    ...(after === undefined ? [] : [`+ ${key}: ${after}`]),
  ];
}

/** Whether the override sets this key, something within it, or something around it. */
export function touches(override: string, key: string): boolean {
  const [own, other] = [`${override.split('=', 1)[0]?.replace(/\[(\d+)\]/g, '.$1')}.`, `${key}.`];
  return own.startsWith(other) || other.startsWith(own);
}
