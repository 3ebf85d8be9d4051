import { didYouMean } from '../text.js';
import type { Value } from '../values.js';
import { builtins, isTruthy, itemAt, numberOf, operations, takeMany } from './operations.js';
import { comparisons, ExpressionError, withPrefixesLifted, type Binary, type Tree } from './tree.js';

/** Gives a name's value, or undefined if it has none. */
export type Scope = (name: string) => Value | undefined;

/** Undefined if the answer hangs on a name that has no value. */
export type Evaluate = (scope: Scope) => Value | undefined;

/** Turns a tree into a function, and adds the names that it reads to `names`. Any form that is not listed is refused. */
export function compile(written: Tree, names = new Set<string>()): Evaluate {
  const tree = normalised(written);
  const part = (inner: Tree): Evaluate => compile(inner, names);
  switch (tree?.type) {
    case 'Literal':
      return () => tree.value;
    case 'Identifier':
      names.add(tree.name);
      return (scope) => scope(tree.name);
    case 'Brackets':
      return part(tree.inner);
    case 'ArrayExpression':
      return applying((...items) => items, tree.elements.map(part));
    case 'MemberExpression':
      if (!tree.computed) break;
      return applying(itemAt, [part(tree.object), part(tree.property)]);
    case 'CallExpression':
      return applying(builtinOf(tree.callee, tree.arguments.length), tree.arguments.map(part));
    case 'UnaryExpression': {
      const sign = tree.operator === '-' ? -1 : 1;
      const operate = (value: Value): Value => (tree.operator === 'not' ? !isTruthy(value) : sign * numberOf(value));
      return applying(operate, [part(tree.argument)]);
    }
    case 'BinaryExpression':
      return compileBinary(tree, part);
  }
  throw new ExpressionError('is more than a condition. Use names, numbers, text, lists, operators and brackets.');
}

/** With Python's prefixes, and with `a < b < c` as `a < b and b < c`. */
export function normalised(written: Tree): Tree {
  const tree = written && withPrefixesLifted(written);
  if (!isComparison(tree) || !isComparison(tree.left)) return tree;
  return { ...tree, operator: 'and', right: { ...tree, left: tree.left.right } };
}

function isComparison(tree: Tree): tree is Binary {
  return tree?.type === 'BinaryExpression' && comparisons.includes(tree.operator);
}

function compileBinary({ operator, left, right }: Binary, part: (tree: Tree) => Evaluate): Evaluate {
  const operate = operations[operator];
  if (operate) return applying(operate, [part(left), part(right)]);
  if (operator === 'and' || operator === '&&') return shortCircuit(part(left), part(right), false);
  if (operator === 'or' || operator === '||') return shortCircuit(part(left), part(right), true);
  if (operator !== 'else' || left.type !== 'BinaryExpression' || left.operator !== 'if')
    throw new ExpressionError(`has a stray "${operator}". Write a choice as: a if condition else b.`);
  const [ifTrue, test, ifFalse] = [part(left.left), part(left.right), part(right)];
  return (scope) => {
    const answer = test(scope);
    return answer === undefined ? undefined : (isTruthy(answer) ? ifTrue : ifFalse)(scope);
  };
}

/** Either side may decide, even if the other has no answer. */
function shortCircuit(left: Evaluate, right: Evaluate, deciding: boolean): Evaluate {
  const decides = (value: Value | undefined): boolean => value !== undefined && isTruthy(value) === deciding;
  return (scope) => {
    const first = left(scope);
    if (decides(first)) return first;
    const second = right(scope);
    return first !== undefined || decides(second) ? second : undefined;
  };
}

function applying(operate: (...values: Value[]) => Value, parts: Evaluate[]): Evaluate {
  return (scope) => {
    const values = parts.map((evaluate) => evaluate(scope));
    return values.includes(undefined) ? undefined : operate(...(values as Value[]));
  };
}

function builtinOf(callee: Tree, count: number): (...values: Value[]) => Value {
  const name = callee.type === 'Identifier' ? callee.name.replace(/^math\./, '') : '';
  const builtin = builtins.get(name);
  if (!builtin) throw new ExpressionError(`calls an unknown function. ${didYouMean(name, [...builtins.keys()])}`);
  if (count === 1 || (count > 1 && takeMany.includes(name))) return builtin;
  throw new ExpressionError(`gives ${name}() ${count} arguments. Give it one.`);
}
