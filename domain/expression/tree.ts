import type jsep from 'jsep';
import { messageOf, UserError } from '../errors.js';
import { lazy } from '../lazy.js';
import type { Value } from '../values.js';

/** Its message continues a sentence that starts with the expression. */
export class ExpressionError extends UserError {}

export type Tree =
  | { type: 'Literal'; value: Value }
  | { type: 'Identifier'; name: string }
  | { type: 'Brackets'; inner: Tree }
  | { type: 'ArrayExpression'; elements: Tree[] }
  | { type: 'MemberExpression'; object: Tree; property: Tree; computed: boolean }
  | { type: 'CallExpression'; callee: Tree; arguments: Tree[] }
  | { type: 'UnaryExpression'; operator: string; argument: Tree }
  | Binary;

export type Binary = { type: 'BinaryExpression'; operator: string; left: Tree; right: Tree };

export const comparisons = ['<', '<=', '>', '>=', '==', '!=', 'in', 'not in', 'is', 'is not'];

/** Python's, loosest first. `a if b else c` is read as `(a if b) else c`. */
const precedence = [
  ['else'],
  ['if'],
  ['or', '||'],
  ['and', '&&'],
  comparisons,
  ['+', '-'],
  ['*', '/', '//', '%'],
  ['**'],
];
const levelOf = (operator: string): number => 1 + precedence.findIndex((level) => level.includes(operator));

const literals = { True: true, False: false, None: null };

const remedies: [RegExp, string][] = [
  [/[^<>=!]=[^=]/, 'Compare with ==.'],
  [/\^/, 'Write a power with **.'],
  [/[&|!~]/, 'Join conditions with and, or and not.'],
  [/./, 'Write it as in Python, such as batch * accumulate <= 512, with `backticks` around an unusual name.'],
];

const library = lazy<typeof jsep>('jsep');
let parser: typeof jsep | undefined;

/** jsep only parses. Out of the box it reads JavaScript, so it is given Python's operators. */
function pythonParser(): typeof jsep {
  const parse = library();
  parse.removeAllBinaryOps();
  parse.removeAllUnaryOps();
  for (const operator of precedence.flat())
    parse.addBinaryOp(operator, levelOf(operator), operator === '**' || operator === 'else');
  for (const operator of ['not', '-', '+']) parse.addUnaryOp(operator);
  for (const [name, value] of Object.entries(literals)) parse.addLiteral(name, value);
  for (const character of '.@') parse.addIdentifierChar(character);
  parse.hooks.add('gobble-token', function (env) {
    env.node = quotedName(this) ?? brackets(this);
  });
  return parse;
}

function quotedName(scope: jsep.HookScope): jsep.Expression | undefined {
  const name = /^`([^`]+)`/.exec(scope.expr.slice(scope.index))?.[1];
  if (name === undefined) return undefined;
  scope.index += name.length + 2;
  return scope.gobbleTokenProperty({ type: 'Identifier', name });
}

/** jsep forgets brackets, which tell `(a < b) == c` from a chain of comparisons, and `(a,)` from `a`. */
function brackets(scope: jsep.HookScope): jsep.Expression | undefined {
  if (scope.char !== '(') return undefined;
  const inner = scope.gobbleGroup() || scope.throwError('Empty brackets');
  if (inner.type === 'SequenceExpression') return { type: 'ArrayExpression', elements: inner.expressions };
  const isTuple = /,\s*\)$/.test(scope.expr.slice(0, scope.index));
  return isTuple ? { type: 'ArrayExpression', elements: [inner] } : { type: 'Brackets', inner };
}

export function readTree(text: string): Tree {
  try {
    const tree = (parser ??= pythonParser())(text);
    if (tree.type === 'Compound') throw new Error('Expected one condition');
    return tree as Tree;
  } catch (error) {
    const remedy = remedies.find(([sign]) => sign.test(text))?.[1] ?? 'Write a condition.';
    throw new ExpressionError(`cannot be read: ${messageOf(error)}. ${remedy}`);
  }
}

/** jsep binds a prefix tightest of all. In Python, `not a == b` is `not (a == b)`, and `-a ** 2` is `-(a ** 2)`. */
export function withPrefixesLifted(tree: Tree): Tree {
  if (tree.type !== 'BinaryExpression') return tree;
  const left = withPrefixesLifted(tree.left);
  const takesIn = (prefix: string): boolean => levelOf(tree.operator) > levelOf(prefix === 'not' ? 'and' : '*');
  if (left.type !== 'UnaryExpression' || !takesIn(left.operator)) return { ...tree, left };
  return { ...left, argument: withPrefixesLifted({ ...tree, left: left.argument }) };
}
