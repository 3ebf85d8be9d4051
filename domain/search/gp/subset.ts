import { bestResults, thin, type Evidence, type Result } from '../evidence.js';

const best = 40;
const latest = 40;
const spread = 40;
const latestFailures = 20;
const spreadOfFailures = 20;
const latestRunning = 48;

/** A fit's cost grows with the cube of its size, so a long history is cut to its best, its latest and a spread. */
export function affordableSubset({ results, failures, running }: Evidence): Evidence {
  return {
    results: mostTelling(results),
    failures: [...thin(failures.slice(0, -latestFailures), spreadOfFailures), ...failures.slice(-latestFailures)],
    running: running.slice(-latestRunning),
  };
}

function mostTelling(results: readonly Result[]): Result[] {
  const kept = new Set([...bestResults(results, best), ...results.slice(-latest)]);
  const rest = results.filter((result) => !kept.has(result));
  return [...kept, ...thin(rest, best + latest + spread - kept.size)];
}
