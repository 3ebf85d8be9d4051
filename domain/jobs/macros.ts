import { formatPythonJson } from '../json.js';
import { pythonStr } from '../python.js';
import { nearestWord } from '../text.js';
import { flatten, lookUp, type Params, type Value } from '../values.js';
import { hydraValue } from './hydra.js';

/** Text, or something that only the job's own shell may know: a variable that could be a secret, or which Python it has. */
export type Part = string | { variable: string } | { interpreter: true };

/** One argument or environment value. */
export type Word = Part[];

export interface MacroValues {
  params: Params;
  /** `out`, `seed`, `item` and the like. */
  named: Record<string, string>;
  pythonValues?: boolean;
}

/** Hydra's own, such as `${now:%H-%M}`, are not macros and pass through. */
const macroPattern = /\$\$\{|\$\{(?!(?:now|hydra|python_version|oc\.[\w.]+):|hydra\.)([^}]*)(\}?)/g;
const variableMacro = /^envvar:([A-Za-z_]\w*)$/;

type Spread = (values: MacroValues) => string[];

const each =
  (print: (name: string, value: Value) => string[]): Spread =>
  ({ params }) =>
    Object.entries(params).flatMap(([name, value]) => print(name, value));
const hydra =
  (prefix: string): Spread =>
  ({ params, pythonValues }) =>
    flatten(params).map(([name, value]) => `${prefix}${name}=${(pythonValues ? pythonStr : hydraValue)(value)}`);

/** The macros that stand for any number of arguments. */
const argumentMacros = new Map<string, Spread>([
  ['args', each((name, value) => [`--${name}=${pythonStr(value)}`])],
  ['args_no_equals', each((name, value) => [`--${name}`, pythonStr(value)])],
  ['args_nargs', each((name, value) => [`--${name}`, ...[value].flat().map(pythonStr)])],
  [
    'args_no_boolean_flags',
    each((name, value) => (value === false ? [] : [value === true ? `--${name}` : `--${name}=${pythonStr(value)}`])),
  ],
  ['args_no_hyphens', hydra('')],
  ['args_append_hydra', hydra('+')],
  ['args_override_hydra', hydra('++')],
]);

const everyJobsMacros = ['out', 'spec_dir', 'env', 'interpreter'];

export const parameterMacros = [...argumentMacros.keys(), 'args_json', 'args_json_file'];

export function expandCommand(command: readonly string[], values: MacroValues): Word[] {
  return command.flatMap((template): Word[] => {
    const spread = argumentMacros.get(/^\$\{(\w+)\}$/.exec(template)?.[1] ?? '');
    if (spread) return spread(values).map((argument) => [argument]);
    // A parameter that its `when` leaves out takes its flag with it.
    const flagged = /^[-+]*[\w./-]+=\$\{params\.([^}]*)\}$/.exec(template)?.[1];
    return flagged !== undefined && lookUp(values.params, flagged) === undefined ? [] : [expandWord(template, values)];
  });
}

/** The words of these commands that carry a trial's values. Commands that have none would take them as `${args}`. */
export function parameterWords(commands: readonly (readonly string[])[]): string[] {
  const carriesValues = (word = ''): boolean => /\$\{(?:args(?!_json_file)\w*\}|params\.)/.test(word);
  const isFlagOf = (word: string, next = ''): boolean =>
    /^--?\w[^=]*$/.test(word) && /^\$\{(?:params\.|args_json\})/.test(next);
  const command = commands.find((words) => words.some(carriesValues)) ?? [];
  const words = command.filter((word, index) => carriesValues(word) || isFlagOf(word, command[index + 1]));
  // A value within a shell's line is no argument of its own.
  return words.length === 0 || words.some((word) => /\s/.test(word)) ? ['${args}'] : words;
}

export function expandWord(template: string, values: MacroValues): Word {
  const parts: Word = [];
  let position = 0;
  for (const { 0: whole, 1: name, index } of template.matchAll(macroPattern)) {
    parts.push(template.slice(position, index), name === undefined ? '${' : expandMacro(name, values));
    position = index + whole.length;
  }
  return [...parts, template.slice(position)].filter((part) => part !== '');
}

/** The template that expands to just this text. */
export function literal(text: string): string {
  return text.replaceAll('${', () => '$${');
}

function expandMacro(name: string, { params, named }: MacroValues): Part {
  const variable = variableMacro.exec(name)?.[1];
  if (variable !== undefined) return { variable };
  if (name === 'interpreter') return { interpreter: true };
  if (name === 'env') return '/usr/bin/env';
  if (name === 'args_json') return formatPythonJson(params);
  if (!name.startsWith('params.')) return named[name] ?? '';
  const value = lookUp(params, name.slice('params.'.length));
  return value === undefined ? '' : pythonStr(value);
}

export function macroProblem(
  template: string,
  macros: readonly string[],
  place: 'command' | 'word',
): string | undefined {
  const known = [...everyJobsMacros, ...macros];
  for (const [whole, name, closed] of template.matchAll(macroPattern)) {
    if (name === undefined || (closed && variableMacro.test(name))) continue;
    if (!closed) return 'opens a macro that it never closes. Close it, or write $${ for a literal ${.';
    if (!known.includes(name)) return unknownMacro(name, known);
    if (argumentMacros.has(name) && (whole !== template || place === 'word')) {
      return `has \${${name}} inside other text, but it stands for several arguments. Make it a list item of its own.`;
    }
  }
  return undefined;
}

function unknownMacro(name: string, known: readonly string[]): string {
  const shown = /^[\p{L}\p{N}_./-]{1,80}$/u.test(name) ? name : '...';
  const nearest = known.includes(`params.${name}`) ? `params.${name}` : nearestWord(name, known);
  const guess = nearest === undefined ? '' : ` Did you mean \${${nearest}}?`;
  return `uses the unknown macro \${${shown}}.${guess} Write $\${ for a literal \${, or \${envvar:NAME} for a variable.`;
}

/** A word as text. A variable that `variables` does not give stays a macro, so that records hold no secrets. */
export function showWord(word: Word, interpreter: string, variables?: Record<string, string | undefined>): string {
  const showVariable = (name: string): string => variables?.[name] ?? `\${envvar:${name}}`;
  return word
    .map((part) => (typeof part === 'string' ? part : 'variable' in part ? showVariable(part.variable) : interpreter))
    .join('');
}
