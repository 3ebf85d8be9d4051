import { fileURLToPath } from 'node:url';

/** A file beside the benchmark's sources, which are not beside its compiled code. */
export function sourcePath(relative: string): string {
  return fileURLToPath(new URL(`../../../bench/search/${relative}`, import.meta.url));
}

export function figure(number: number): string {
  if (number !== 0 && number < 1e-3) return number.toExponential(1);
  return String(Number(number.toPrecision(3)));
}

export function percent(share: number, decimals = 0): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

export function printTable(title: string, header: string[], rows: string[][]): void {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n\n${lines.join('\n')}\n`);
}

export function printTarget(target: string, isMet: boolean): void {
  console.log(`- ${isMet ? 'met' : 'MISSED'}: ${target}`);
}
