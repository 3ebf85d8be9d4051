import { ExpressionError, parseExpression, type Expression } from '../../expression.js';
import type { Problem } from '../../spec/problems.js';
import { didYouMean } from '../../text.js';
import type { Value } from '../../values.js';
import type { Leaf } from './leaves.js';

/** One entry of `require`. */
export interface Requirement {
  index: number;
  expression: Expression;
  /** Those that it names. */
  leaves: ReadonlyMap<string, Leaf>;
}

/** Gives undefined for a leaf that is switched off. */
export type ValueOf = (leaf: Leaf) => Value | undefined;

export function readRequirements(
  texts: readonly string[],
  leaves: readonly Leaf[],
): { requirements: Requirement[]; problems: Problem[] } {
  const byName = new Map(leaves.map((leaf) => [leaf.name, leaf]));
  const leafNamed = (name: string): [string, Leaf] => {
    if (byName.has(name)) return [name, byName.get(name)!];
    const isChoice = leaves.some(({ dimension }) => dimension.size && dimension.indexOf(name) !== undefined);
    const remedy = isChoice ? `Put text in quotes: '${name}'.` : didYouMean(name, [...byName.keys()]);
    throw new ExpressionError(`names ${name}, which is not a parameter. ${remedy}`);
  };
  const problems: Problem[] = [];
  const requirements = texts.flatMap((text, index) => {
    try {
      const expression = parseExpression(text, (name) => byName.has(name));
      if (expression.names.length === 0) throw new ExpressionError('names no parameter. Remove it.');
      return { index, expression, leaves: new Map(expression.names.map(leafNamed)) };
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      problems.push({ path: ['require', index], message: error.message });
      return [];
    }
  });
  return { requirements, problems };
}

/**
 * The first that a point does not meet, with the error if it could not be worked out. One whose answer hangs on a leaf
 * that is switched off does not apply.
 */
export function firstUnmet(
  requirements: readonly Requirement[],
  valueOf: ValueOf,
): { requirement: Requirement; error?: ExpressionError } | undefined {
  for (const requirement of requirements) {
    try {
      if (requirement.expression.holds((name) => valueOf(requirement.leaves.get(name)!)) === false)
        return { requirement };
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      return { requirement, error };
    }
  }
  return undefined;
}

/** 0 if a point meets them all, and more the further it is from that. */
export function shortfall(requirements: readonly Requirement[], valueOf: ValueOf): number {
  try {
    return requirements.reduce((sum, { expression, leaves }) => {
      const violation = expression.violation((name) => valueOf(leaves.get(name)!)) ?? 0;
      return sum + Math.log1p(Math.max(0, violation));
    }, 0);
  } catch (error) {
    if (error instanceof ExpressionError) return Infinity;
    throw error;
  }
}

/** Leaves that requirements or conditions tie together. What they may be does not depend on any other. */
export interface Cluster {
  leaves: Leaf[];
  requirements: Requirement[];
}

/** The clusters that have a requirement. Each keeps the order of `leaves`. */
export function clustersOf(requirements: readonly Requirement[], leaves: readonly Leaf[]): Cluster[] {
  if (requirements.length === 0) return [];
  const ties = [
    ...requirements.map((requirement) => [...requirement.leaves.values()]),
    ...leaves.flatMap((leaf) => leaf.conditions.map(({ parent }) => [leaf, parent])),
  ];
  const groupOf = new Map(leaves.map((leaf) => [leaf, [leaf]]));
  for (const tie of ties) {
    const group = [...new Set(tie.flatMap((leaf) => groupOf.get(leaf)!))];
    for (const leaf of group) groupOf.set(leaf, group);
  }
  return [...new Set(groupOf.values())]
    .map((group) => ({
      leaves: leaves.filter((leaf) => groupOf.get(leaf) === group),
      requirements: requirements.filter((requirement) => group.includes([...requirement.leaves.values()][0]!)),
    }))
    .filter((cluster) => cluster.requirements.length > 0);
}
