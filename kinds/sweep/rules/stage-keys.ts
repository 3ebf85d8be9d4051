/** The key of a trial's job in this stage, or of the folder of its items. */
export function stageKey(trial: string, { name }: { name?: string }): string {
  return name === undefined ? trial : `${trial}/${name}`;
}

export function itemKeys(stage: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${stage}/${index}`);
}

/** Whether a trial goes on past a stage that had so many jobs, of which so many did not succeed. */
export function hasPassed({ allowFailures }: { allowFailures: number }, jobs: number, failures: number): boolean {
  return jobs > 0 && failures <= allowFailures;
}
