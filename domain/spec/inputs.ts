import { z } from 'zod';
import { literal } from '../jobs/macros.js';
import { formatPythonJson } from '../json.js';
import { pythonStr } from '../python.js';
import { didYouMean } from '../text.js';
import { flatten, isMap, lookUp, type Value, type ValueMap } from '../values.js';
import { splitCommandLine } from './command-line.js';
import { FieldError } from './fields.js';
import type { KeyPath, Problem } from './problems.js';

/** A map by the names of inputs. */
export function byInputName<T>(value: z.ZodType<T>): z.ZodType<Record<string, T>> {
  return z.record(z.string(), value).superRefine((inputs, context) => {
    for (const name of Object.keys(inputs).filter((name) => !/^[A-Za-z_][\w-]*$/.test(name)))
      context.addIssue({ code: 'custom', path: [name], message: 'is not a name. Use letters, digits, "-" and "_".' });
  });
}

/** For each input whose value is not known yet, the text that stands in for it. */
export type StandIns = Record<string, string>;

export interface Expansion {
  expanded: ValueMap;
  problems: Problem[];
  /** The inputs that the spec uses. */
  used: Set<string>;
}

const inputMacro = /\$\$\{|\$\{inputs\.([^}]*)\}/g;
const wholeMacro = /^\$\{inputs\.([^}]*)\}$/;

/** How an input is written into each kind of place, so that its text stays text. */
const escapes = {
  command: literal,
  template: literal,
  // A path may hold any of these, and a pattern that an input gives needs only * and ?.
  pattern: (text: string): string => text.replace(/[\\()[\]{}!|]/g, '\\$&'),
  text: (text: string): string => text,
  value: (text: string): string => text,
};

type Place = keyof typeof escapes;

/** The spec with each `${inputs.NAME}` written out. */
export function expandInputs(document: ValueMap, standIns: StandIns = {}): Expansion {
  const inputs = isMap(document.inputs) ? document.inputs : {};
  const [problems, used] = [[] as Problem[], new Set<string>()];

  const isPending = (name: string): boolean => Object.hasOwn(standIns, name.split('.', 1)[0] ?? '');
  const valueOf = (name: string, path: KeyPath): Value => {
    const [input = '', ...inner] = name.split('.');
    used.add(input);
    const value = isPending(name) ? `<${[standIns[input], ...inner].join('.')}>` : lookUp(inputs, name);
    if (value === undefined) problems.push({ path, message: unknownInput(name, { ...inputs, ...standIns }) });
    return value ?? null;
  };
  const fill = (text: string, path: KeyPath, place: Place): Value => {
    const name = wholeMacro.exec(text)?.[1];
    const whole = name === undefined ? undefined : valueOf(name, path);
    if (place === 'value' && name !== undefined && isPending(name)) return valueToCheck(document, name, whole, path);
    const write = (value: Value): string => escapes[place](isMap(value) ? formatPythonJson(value) : pythonStr(value));
    if (whole !== undefined && place === 'value') return whole;
    if (Array.isArray(whole) && place !== 'template') return whole.map(write);
    const filled = text.replace(inputMacro, (macro, name?: string) =>
      name === undefined ? macro : write(valueOf(name, path)),
    );
    // A run or a file that is yet to be named cannot be looked into.
    const isUnknown = place === 'text' && [...text.matchAll(inputMacro)].some(([, name]) => name && isPending(name));
    return isUnknown ? (typeof path.at(-1) === 'number' ? [] : null) : filled;
  };
  const expand = (value: Value, path: KeyPath): Value => {
    if (isMap(value))
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, expand(inner, [...path, key])]));
    if (Array.isArray(value)) {
      const items = value.map((item, index) => expand(item, [...path, index]));
      return placeOf(path) === 'value' ? items : items.flatMap((item, at) => (usesInput(value[at]) ? item : [item]));
    }
    if (!usesInput(value) || isLeftAlone(path)) return value;
    const place = placeOf(path);
    if (place === undefined) problems.push({ path, message: misplacedInput });
    // A command line is split first, so that a value with a space in it stays one argument.
    if (place === 'command' && typeof path.at(-1) === 'string') return expandLine(value, path);
    return place === undefined ? value : fill(value, path, place);
  };
  const expandLine = (line: string, path: KeyPath): Value => {
    try {
      return expand(splitCommandLine(line), path);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      problems.push({ path, message: error.message });
      return line;
    }
  };
  return { expanded: expand(document, []) as ValueMap, problems, used };
}

/** What stands in for a parameter's value while the spec is checked. `require` needs one of the right type, which the default has. */
function valueToCheck(document: ValueMap, name: string, standIn: Value | undefined, path: KeyPath): Value {
  const declared = isMap(document.inputs) ? lookUp(document.inputs, name) : undefined;
  if (path[0] === 'initial' && path.length < 3) return declared ?? (path.length === 1 ? null : {});
  if (declared !== undefined && (path[0] === 'initial' || document.require !== undefined)) return declared;
  return path.at(-1) === 'values' ? [standIn ?? null] : (standIn ?? null);
}

export function inputNames({ inputs }: ValueMap): string[] {
  return isMap(inputs) ? Object.keys(inputs) : [];
}

/** A slip in `--set inputs.NAME` would otherwise leave the default in force. */
export function strayInputs(document: ValueMap, known: readonly string[]): Problem[] {
  const strays = inputNames(document).filter((name) => !known.includes(name));
  return strays.map((name) => ({ path: ['inputs', name], message: notAnInput(name, known) }));
}

export function notAnInput(name: string, known: readonly string[]): string {
  const advice = known.length > 0 ? didYouMean(name, known) : `Write \${inputs.${name}} where the spec needs it.`;
  return `is not an input of the spec. ${advice}`;
}

function usesInput(value: Value | undefined): value is string {
  return typeof value === 'string' && [...value.matchAll(inputMacro)].some(([, name]) => name !== undefined);
}

/** A campaign's steps have inputs of their own. */
function isLeftAlone([key]: KeyPath): boolean {
  return /^(x-|[_.]|(steps|inputs|notes|description)$)/.test(String(key));
}

function placeOf(path: KeyPath): Place | undefined {
  const keys = path.filter((key) => typeof key === 'string');
  const [top, last = ''] = [keys[0], keys.at(-1)];
  if (top === 'parameters') return keys.includes('value', 2) || keys.includes('values', 2) ? 'value' : undefined;
  if (top === 'initial') return 'value';
  if (top === 'models' || top === 'import') return 'pattern';
  if (top === 'learn_from' || top === 'follows') return 'text';
  if (keys.includes('backend')) return undefined;
  if (keys.at(-2) === 'env' || last === 'cwd') return 'template';
  return ['command', 'args', 'notify'].includes(last) ? 'command' : undefined;
}

const misplacedInput =
  "uses an input, which works only in command, env, cwd, models, learn_from and a parameter's value. Pass it through one of them.";

function unknownInput(name: string, inputs: ValueMap): string {
  const known = [...new Set([...Object.keys(inputs), ...flatten(inputs).map(([inner]) => inner)])];
  const advice = known.length > 0 ? didYouMean(name, known) : 'Give it a default under "inputs".';
  return `uses \${inputs.${name.slice(0, 80)}}, and there is no such input. ${advice}`;
}
