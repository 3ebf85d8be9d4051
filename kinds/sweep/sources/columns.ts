/** What Optuna, its dashboard, W&B's API and our own export put before a parameter's name. */
const paramPrefix = /^(?:params?[_. ]|config[./])/i;
/** And before a result's. */
const resultPrefix = /^(?:values?_|user_attrs_|userattribute |summary[./]|metrics\.)/i;

const bookkeeping =
  /^(?:_.*|unnamed: \d+|last\..*|system_attrs_.*|datetime_\w+|name|id|number|trial|state|notes|user|tags|created|updated|runtime|duration|sweep|reason|seed|step|epoch|seconds|gpuhours|commit)?$/i;

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_./-]+/g, ' ');
}

/** The places of the columns that fit a parameter most closely. One that is marked as a parameter comes first. */
export function paramColumns(header: readonly string[], name: string): number[] {
  for (const spell of [(name: string): string => name, plainName]) {
    const fits = (column: string): boolean => spell(column) === spell(name);
    const marked = placesOf(header, (column) => paramPrefix.test(column) && fits(column.replace(paramPrefix, '')));
    const places = marked.length > 0 ? marked : placesOf(header, fits);
    if (places.length > 0) return places;
  }
  return [];
}

/** The name of the result that a column would hold. Undefined if it holds something else. */
export function resultName(column: string): string | undefined {
  const name = /^values?_\d+$/.test(column) ? column : column.replace(resultPrefix, '');
  return paramPrefix.test(column) || bookkeeping.test(name) ? undefined : name;
}

/** Optuna and our own export say which column was the objective. */
export function isScore(column: string): boolean {
  return /^value(?:_.+)?$/i.test(column);
}

export function placesOf(header: readonly string[], isWanted: (column: string) => boolean): number[] {
  return header.flatMap((column, place) => (isWanted(column) ? place : []));
}
