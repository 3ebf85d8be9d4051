import { normalised } from './compile.js';
import type { Tree } from './tree.js';

/** The numbers in a condition that only compares names with numbers. Undefined if it does anything else. */
export function boundsIn(written: Tree): number[] | undefined {
  const tree = normalised(written);
  switch (tree.type) {
    case 'Identifier':
      return [];
    case 'Literal':
      return typeof tree.value === 'number' ? [tree.value] : undefined;
    case 'Brackets':
      return boundsIn(tree.inner);
    case 'UnaryExpression':
      if (tree.operator === 'not') return boundsIn(tree.argument);
      return tree.argument.type === 'Literal'
        ? boundsIn(tree.argument)?.flatMap((bound) => [bound, -bound])
        : undefined;
    case 'BinaryExpression': {
      const sides = /^(?:[<>=!]|and|or)/.test(tree.operator)
        ? [boundsIn(tree.left), boundsIn(tree.right)]
        : [undefined];
      return sides.every((side) => side !== undefined) ? sides.flat() : undefined;
    }
    default:
      return undefined;
  }
}
