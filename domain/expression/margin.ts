import { compile, normalised, type Scope } from './compile.js';
import { isNumeric, isTruthy } from './operations.js';
import type { Tree } from './tree.js';

/** How far a condition is from turning over. Its sign is only a guide where the two sides are equal. */
export function marginOf(written: Tree, scope: Scope): number {
  const tree = normalised(written);
  if (tree.type === 'Brackets') return marginOf(tree.inner, scope);
  if (tree.type === 'UnaryExpression' && tree.operator === 'not') return -marginOf(tree.argument, scope);
  const holds = isTruthy(compile(tree)(scope) ?? false);
  if (tree.type === 'BinaryExpression') {
    const { operator, left, right } = tree;
    const isAnd = operator === 'and' || operator === '&&';
    if (isAnd || operator === 'or' || operator === '||') {
      // The right side may not be safe to work out, as in `b != 0 and a / b < 1`.
      const first = marginOf(left, scope);
      if (isTruthy(compile(left)(scope) ?? isAnd) !== isAnd) return first;
      return (isAnd ? Math.max : Math.min)(first, marginOf(right, scope));
    }
    const sides = /^[<>]/.test(operator) ? [left, right].map((side) => compile(side)(scope)) : [];
    const gap = sides.every(isNumeric) ? Math.abs(Number(sides[0]) - Number(sides[1])) : NaN;
    if (Number.isFinite(gap)) return holds ? -gap : gap;
  }
  return holds ? -1 : 1;
}
