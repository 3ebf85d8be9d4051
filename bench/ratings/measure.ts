/** Runs `work`, prints its wall and CPU time, and returns its result. */
export async function timed<T>(label: string, work: () => T | Promise<T>): Promise<T> {
  const [started, before] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  const wall = (performance.now() - started) / 1e3;
  console.log(`${label}: ${wall.toFixed(2)} s, ${((user + system) / 1e6).toFixed(2)} s of CPU`);
  return result;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
