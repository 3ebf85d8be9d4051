import { formatPythonJson } from '../json.js';
import { isMap, type Value } from '../values.js';

/** A batch script gives these, and it may have been edited while the spec was not. */
const fromBatchScript = ['backend', 'resources', 'resumable'];

/**
 * Makes in `frozen` the changes that lead from `before` to `after`, which are both as this release reads them. All else
 * keeps the meaning that the run started with, whatever has become of a default.
 */
export function carryOver(
  frozen: Value | undefined,
  before: Value | undefined,
  after: Value | undefined,
): Value | undefined {
  if (isMap(frozen) && isMap(before) && isMap(after)) {
    const merged = Object.keys({ ...after, ...frozen }).map((key) => [
      key,
      after.isBatchScript === true && fromBatchScript.includes(key)
        ? after[key]
        : carryOver(frozen[key], before[key], after[key]),
    ]);
    return Object.fromEntries(merged.filter(([, value]) => value !== undefined)) as Value;
  }
  const lists = [frozen, before, after].filter((list): list is Value[] => Array.isArray(list) && list.every(isMap));
  if (lists.length === 3 && new Set(lists.map(({ length }) => length)).size === 1)
    return lists[0]?.map((item, index) => carryOver(item, lists[1]?.[index], lists[2]?.[index]) as Value);
  const [was, is] = [before, after].map((value) => (value === undefined ? value : formatPythonJson(value)));
  return was === is ? frozen : after;
}
