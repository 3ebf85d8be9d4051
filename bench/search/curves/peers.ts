import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Figures } from './figures.js';

type Labelled = Record<string, number>;
type Recorded = string | { seeds: number; mean: Labelled; error: Labelled; families: Record<string, Labelled> };

/** Optuna's methods that have figures under these labels, if the folder of tasks records any in `optuna.json`. */
export function peerFigures(folder: string, labels: readonly number[]): Record<string, Figures> {
  const path = join(folder, 'optuna.json');
  const recorded = existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Record<string, Recorded>) : {};
  const listed = (figures: Labelled): number[] => labels.map((label) => figures[label]!);
  const rows = Object.entries(recorded).flatMap(([method, entry]): [string, Figures][] => {
    if (typeof entry === 'string' || !labels.every((label) => label in entry.mean)) return [];
    const families = new Map(Object.entries(entry.families).map(([family, figures]) => [family, listed(figures)]));
    return [
      [`Optuna ${method}, ${entry.seeds} seeds`, { mean: listed(entry.mean), error: listed(entry.error), families }],
    ];
  });
  return Object.fromEntries(rows);
}
