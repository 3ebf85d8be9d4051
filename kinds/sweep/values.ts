import { appendFileSync } from 'node:fs';
import { trialKey, trialNumber } from '../../domain/jobs/keys.js';
import { formatPythonJson, parsePythonJson } from '../../domain/json.js';
import { isMap, type ValueMap } from '../../domain/values.js';
import { createInOrder, listFolder, readText } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import type { TrialValues } from './rules/trial.js';

/** A second copy of every trial's values, a line each. By it a trial whose folder is gone is still known. */
const listPath = (run: RunFolder): string => run.path('trials.txt');

function parseValues(text: string | undefined): TrialValues | undefined {
  try {
    const { params = null, point, repeat, added, confirms } = parsePythonJson(text ?? '') as ValueMap;
    if (!isMap(params) || !(Number(point) >= 1)) return undefined;
    return {
      params,
      point: Number(point),
      repeat: Number(repeat),
      added: added as string | undefined,
      ...(confirms === true && { confirms }),
    };
  } catch {
    return undefined;
  }
}

/** Undefined if the record is missing or damaged. */
export function readOwnValues(run: RunFolder, key: string): TrialValues | undefined {
  const text = readText(run.jobPath(key, 'trial.json'));
  return text === undefined ? undefined : parseValues(text);
}

export function readValues(run: RunFolder, key: string): TrialValues | undefined {
  return readOwnValues(run, key) ?? listedValues(run).get(key)?.();
}

export function listedValues(run: RunFolder): Map<string, () => TrialValues | undefined> {
  const lines = [...(readText(listPath(run)) ?? '').matchAll(/^(trial-\d+) (.*)$/gm)];
  return new Map(lines.map(([, key = '', text]) => [key, () => parseValues(text)]));
}

/** The number of the last trial that has left any trace. A folder alone is none: it is made just before the record. */
export function lastTrialNumber(run: RunFolder, known: number): number {
  const list = readText(listPath(run)) ?? '';
  const listed = /^trial-\d+ /.exec(list.slice(list.lastIndexOf('\ntrial-') + 1))?.[0];
  const later = listFolder(run.path('jobs'))
    .map(trialNumber)
    .filter((number) => number > known && listFolder(run.jobPath(trialKey(number))).length > 0);
  return later.reduce((one, other) => Math.max(one, other), Math.max(known, trialNumber(listed ?? '') || 0));
}

/** Records the trials' values in order, up to the first that has some already, and says how many. */
export async function recordValues(
  run: RunFolder,
  trials: readonly (TrialValues & { key: string })[],
): Promise<number> {
  const facts = trials.map(({ key, params, point, repeat, added, confirms }) => {
    const record = {
      point: BigInt(point),
      repeat: BigInt(repeat),
      ...(added !== undefined && { added }),
      ...(confirms && { confirms }),
      params,
    };
    return { key, path: run.jobPath(key, 'trial.json'), text: `${formatPythonJson(record)}\n` };
  });
  const count = await createInOrder(facts);
  const lines = facts.slice(0, count).map(({ key, text }) => `${key} ${text}`);
  if (count > 0) appendFileSync(listPath(run), lines.join(''));
  return count;
}
