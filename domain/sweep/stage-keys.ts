/** The key of a trial's job in this stage, or of the folder of its items. */
export function stageKey(trial: string, { name }: { name?: string }): string {
  return name === undefined ? trial : `${trial}/${name}`;
}

export function itemKeys(stage: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${stage}/${index}`);
}
