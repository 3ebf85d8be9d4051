import { boundsIn } from './expression/bounds.js';
import { compile, type Scope } from './expression/compile.js';
import { compileMargin } from './expression/margin.js';
import { ExpressionError, readTree } from './expression/tree.js';
import { pythonRepr } from './python.js';

export { ExpressionError, type Scope };

/** A condition in Python's spelling. It is parsed by jsep and worked out here, so it can run no code. */
export interface Expression {
  text: string;
  /** In the order of their first use. A dotted name is one name. */
  names: string[];
  /** If it only compares names with numbers, those numbers. Its answer can change nowhere else. */
  bounds?: number[];
  /** Undefined if the answer hangs on a name that has no value. Throws an `ExpressionError` where Python would raise. */
  holds(scope: Scope): boolean | undefined;
  /** At most 0 if it holds, and otherwise how far off it is: `a <= 40` gives 2 where `a` is 42. */
  violation(scope: Scope): number | undefined;
}

const mostCharacters = 2000;

/** Text in quotes, or words that are joined with no space, as in `val/loss` and `batch-size`. */
const quotedOrJoined = /"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|`[^`]*`|(?<![\w.@])[a-z_][\w.@]*(?:[/-][\w.@]+)+/gi;

/**
 * Throws an `ExpressionError`, whose message continues a sentence. `val/loss` is one name if `isName` says so, and is
 * otherwise a division. Any name may be written in `backticks`.
 */
export function parseExpression(text: string, isName: (name: string) => boolean = () => false): Expression {
  if (text.length > mostCharacters) throw new ExpressionError(`is over ${mostCharacters} characters. Split it up.`);
  const tree = readTree(text.replace(quotedOrJoined, (words) => quoteIfName(words, isName)));
  const names = new Set<string>();
  const evaluate = compile(tree, names);
  const marginOf = compileMargin(tree);
  const holds = (scope: Scope): boolean | undefined => {
    const answer = evaluate(scope);
    if (answer === undefined || typeof answer === 'boolean') return answer;
    throw new ExpressionError(`gives ${pythonRepr(answer)}, not True or False. Compare it with something.`);
  };
  const violation = (scope: Scope): number | undefined => {
    const answer = holds(scope);
    if (answer === undefined) return undefined;
    const margin = marginOf(scope);
    return answer ? Math.min(margin, 0) : Math.max(margin, Number.EPSILON);
  };
  return { text, names: [...names], bounds: boundsIn(tree), holds, violation };
}

function quoteIfName(words: string, isName: (name: string) => boolean): string {
  if (/^["'`]/.test(words) || !isName(words)) return words;
  if (!words.split(/[/-]/).every(isName)) return `\`${words}\``;
  throw new ExpressionError(
    `has ${words}, which could be a name or arithmetic. Put the name in \`backticks\`, or spaces around the operator.`,
  );
}
