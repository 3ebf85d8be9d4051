import { compile, normalised, type Scope } from './compile.js';
import { isNumeric, isTruthy } from './operations.js';
import type { Tree } from './tree.js';

type Margin = (scope: Scope) => number;

/** How far a condition is from turning over: negative while it holds. A condition with no degrees gives 1 or -1. */
export function compileMargin(written: Tree): Margin {
  const tree = normalised(written);
  if (tree.type === 'Brackets') return compileMargin(tree.inner);
  if (tree.type === 'UnaryExpression' && tree.operator === 'not') {
    const inner = compileMargin(tree.argument);
    return (scope) => -inner(scope);
  }
  const evaluate = compile(tree);
  const sign: Margin = (scope) => (isTruthy(evaluate(scope) ?? false) ? -1 : 1);
  if (tree.type !== 'BinaryExpression') return sign;

  const { operator, left, right } = tree;
  if (['and', '&&', 'or', '||'].includes(operator)) {
    const isAnd = operator === 'and' || operator === '&&';
    const [decide, first, second] = [compile(left), compileMargin(left), compileMargin(right)];
    // The right side may not be safe to work out, as in `b != 0 and a / b < 1`.
    return (scope) =>
      isTruthy(decide(scope) ?? isAnd) === isAnd
        ? (isAnd ? Math.max : Math.min)(first(scope), second(scope))
        : first(scope);
  }
  if (!/^[<>=]/.test(operator)) return sign;
  const sides = [compile(left), compile(right)];
  return (scope) => {
    const [one, other] = sides.map((side) => side(scope));
    const gap = isNumeric(one) && isNumeric(other) ? Math.abs(Number(one) - Number(other)) : NaN;
    return sign(scope) * (Number.isFinite(gap) ? gap : 1);
  };
}
