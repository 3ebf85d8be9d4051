export interface Ordered {
  name: string;
  /** The steps that must have finished before it starts. */
  needs: string[];
  /** The step that it starts with, and ends after. */
  follows?: string;
}

export function stepsBefore({ needs, follows }: Ordered): string[] {
  return follows === undefined || needs.includes(follows) ? needs : [...needs, follows];
}

/** Each step after those that it depends on, and otherwise as they are written. Steps behind a cycle are left out. */
export function inOrder<S extends Ordered>(steps: readonly S[]): S[] {
  const placed = new Map<string, S>();
  const isNext = (step: S): boolean => !placed.has(step.name) && stepsBefore(step).every((name) => placed.has(name));
  for (let next; (next = steps.find(isNext));) placed.set(next.name, next);
  return [...placed.values()];
}

/** Steps that each wait for the next, from one back to itself. Every name that they give must be a step's. */
export function findCycle(steps: readonly Ordered[]): string[] | undefined {
  const ordered = new Set(inOrder(steps));
  const stuck = new Map(steps.flatMap((step) => (ordered.has(step) ? [] : [[step.name, step] as const])));
  const path: string[] = [];
  for (let [name] = stuck.keys(); name !== undefined;) {
    if (path.includes(name)) return [...path.slice(path.indexOf(name)), name];
    path.push(name);
    name = stepsBefore(stuck.get(name) as Ordered).find((before) => stuck.has(before));
  }
  return undefined;
}
