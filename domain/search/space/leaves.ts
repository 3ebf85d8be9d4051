import type { Distribution } from '../../spec/distributions.js';
import type { Parameters } from '../../spec/parameters.js';
import type { Problem } from '../../spec/problems.js';
import type { SearchSpec } from '../../spec/search.js';
import { didYouMean } from '../../text.js';
import type { Value } from '../../values.js';
import { choiceDimension } from './choice.js';
import type { Dimension } from './dimension.js';
import { integerDimension, numberDimension, stepDimension } from './numeric.js';
import { valueKey } from './value-key.js';

/** A parameter that is not a group. */
export interface Leaf {
  /** Dotted, as in `optimizer.lr`. */
  name: string;
  /** Where its value goes in a trial's params. */
  path: string[];
  /** Where it is written in the spec. */
  specPath: string[];
  distribution: Distribution;
  dimension: Dimension;
  /** A trial has this parameter only if all of these hold: its own `when`, and those of the groups around it. */
  conditions: Condition[];
}

export interface Condition {
  parent: Leaf;
  /** The parent's values that meet the condition, by their keys. */
  values: Map<string, Value>;
}

/** One entry of a `when`, as written. */
interface Clause {
  name: string;
  wanted: Value;
  /** The groups around the `when`, in which its name is looked for first. */
  scope: string[];
  specPath: string[];
}

/** The dotted names of all parameters, groups included. */
export function parameterNames(spec: Pick<SearchSpec, 'parameters'>): string[] {
  return Object.entries(spec.parameters).flatMap(([name, parameter]) => [
    name,
    ...('parameters' in parameter ? parameterNames(parameter).map((inner) => `${name}.${inner}`) : []),
  ]);
}

/** A spec's leaves with their conditions resolved, sorted by name at each level as in W&B. */
export function readLeaves(spec: SearchSpec): { leaves: Leaf[]; problems: Problem[] } {
  const found = [...walk(spec.parameters, [], [], spec.method === 'grid')];
  const byName = new Map(found.map(({ leaf }) => [leaf.name, leaf]));
  // The leaves of a group share its clauses, and each fault is reported once.
  const problems = new Map<string, Problem>();
  const report = (path: string[], message: string): void => void problems.set(path.join('\0'), { path, message });

  for (const { leaf, clauses } of found) {
    if (byName.get(leaf.name) !== leaf) report(leaf.specPath, 'has the same dotted name as another. Rename one.');
    for (const clause of clauses) {
      const condition = resolve(clause, leaf, byName);
      if (typeof condition === 'string') report(clause.specPath, condition);
      else leaf.conditions.push(condition);
    }
  }
  return { leaves: found.map(({ leaf }) => leaf), problems: [...problems.values()] };
}

function* walk(
  parameters: Parameters,
  scope: string[],
  inherited: Clause[],
  inGrid: boolean,
): Generator<{ leaf: Leaf; clauses: Clause[] }> {
  for (const key of Object.keys(parameters).sort()) {
    const parameter = parameters[key]!;
    const path = [...scope, key];
    const specPath = path.flatMap((name) => ['parameters', name]);
    const clauses = [...inherited];
    for (const [name, wanted] of Object.entries(parameter.when ?? {})) {
      clauses.push({ name, wanted, scope, specPath: [...specPath, 'when', name] });
    }
    if ('parameters' in parameter) {
      yield* walk(parameter.parameters, path, clauses, inGrid);
    } else {
      const { distribution } = parameter;
      const dimension = createDimension(distribution, inGrid);
      yield { leaf: { name: path.join('.'), path, specPath, distribution, dimension, conditions: [] }, clauses };
    }
  }
}

/** The condition that a clause puts on `leaf`, or what is wrong with the clause. */
function resolve({ name, wanted, scope }: Clause, leaf: Leaf, byName: Map<string, Leaf>): Condition | string {
  const outwards = [...scope.keys(), scope.length].reverse().map((depth) => [...scope.slice(0, depth), name].join('.'));
  const parent = outwards.map((candidate) => byName.get(candidate)).find((candidate) => candidate !== undefined);
  if (!parent) return `is not a parameter. ${didYouMean(name, [...byName.keys()])}`;
  if (dependsOn(parent, leaf)) return 'makes the parameter depend on itself. Remove one of the conditions.';

  const { dimension } = parent;
  if (dimension.size === undefined) return 'has endless values, so it would never match. Give it `values` instead.';
  const isAlternatives = Array.isArray(wanted) && dimension.indexOf(wanted) === undefined;
  const indexes = (isAlternatives ? wanted : [wanted]).map((value) => dimension.indexOf(value));
  if (indexes.length === 0 || !indexes.every((index) => index !== undefined)) {
    return 'asks for a value that the parameter never takes. Use one of its values, or a list of them.';
  }
  const values = indexes.map((index) => dimension.at(index));
  return { parent, values: new Map(values.map((value) => [valueKey(value), value])) };
}

function dependsOn(leaf: Leaf, ancestor: Leaf): boolean {
  const reached = new Set([leaf]);
  for (const { conditions } of reached) for (const { parent } of conditions) reached.add(parent);
  return reached.has(ancestor);
}

function createDimension(distribution: Distribution, inGrid: boolean): Dimension {
  switch (distribution.kind) {
    case 'choice':
      return choiceDimension(distribution, inGrid);
    case 'integers':
      return integerDimension(distribution);
    case 'numbers':
      return inGrid && distribution.name === 'q_uniform' ? stepDimension(distribution) : numberDimension(distribution);
  }
}
