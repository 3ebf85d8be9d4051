import { parse } from 'yaml';
import type { Observation, Sampler } from '../../../domain/search/index.js';
import { resolveSearch } from '../../../domain/spec/auto.js';
import { section } from '../../../domain/spec/fields.js';
import { searchProblems } from '../../../domain/spec/search-problems.js';
import { searchKeys, type SearchSpec } from '../../../domain/spec/search.js';
import type { Params } from '../../../domain/values.js';

export const fromYaml = (text: string): Params => parse(text, { intAsBigInt: true });

/** Each fault of a spec, as `KEY.PATH message`. */
export function faultsOf(text: string): string[] {
  const { data, error } = section(searchKeys).safeParse(fromYaml(text));
  return (error?.issues ?? searchProblems(resolveSearch(data!))).map(
    ({ path, message }) => `${path.join('.')} ${message}`,
  );
}

export function specOf(text: string): SearchSpec {
  const faults = faultsOf(text);
  if (faults.length > 0) throw new Error(faults.join('\n'));
  return resolveSearch(section(searchKeys).parse(fromYaml(text)));
}

export type Outcome = Omit<Observation, 'params'>;

export const completed = (loss: number): Outcome => ({ state: 'completed', loss });

/** Adds trials to `history`, one at a time, until there are `count` or the sampler has no more. */
export function runTrials(
  sampler: Sampler,
  count: number,
  evaluate: (params: Params) => Outcome = () => completed(0),
  history: Observation[] = [],
): Observation[] {
  while (history.length < count) {
    const params = sampler.suggest(history);
    if (!params) break;
    history.push({ params, ...evaluate(params) });
  }
  return history;
}

export const paramsOf = (history: readonly Observation[]): Params[] => history.map(({ params }) => params);
