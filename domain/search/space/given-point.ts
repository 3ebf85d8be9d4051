import { UserError } from '../../errors.js';
import { Random } from '../../math/random.js';
import { FieldError, readNumber } from '../../spec/fields.js';
import type { Problem } from '../../spec/problems.js';
import type { SearchSpec } from '../../spec/search.js';
import { didYouMean } from '../../text.js';
import { isMap, type Params, type Value, type ValueMap } from '../../values.js';
import type { Leaf } from './leaves.js';
import { Space } from './space.js';
import { valueKey } from './value-key.js';

/** A point that the user wrote, which may leave parameters out. */
interface GivenPoint {
  values: Map<Leaf, { value: Value; path: string[] }>;
  /** What is left to choose from, for the leaves that must switch on a given one. */
  options: Map<Leaf, Value[]>;
  problems: Problem[];
}

const mostDraws = 20_000;

/** A trial's full params from the values that the user gave, which may lie outside the bounds. The rest are drawn. */
export function pointFromUser(spec: SearchSpec, given: Params, seed: number): Params {
  return completePoint(new Space(spec), given, new Random(seed, 'given'));
}

export function completePoint(space: Space, given: Params, random: Random): Params {
  const point = readPoint(space, given);
  if (point.problems.length > 0) {
    throw new UserError(point.problems.map(({ path, message }) => `${path.join('.')} ${message}`).join('\n'));
  }
  const drawn = draw(space, point, random);
  const params = space.unmetBy(drawn) ? drawAllowed(space, point) : drawn;
  const message = breach(space, params);
  if (message !== undefined) throw new UserError(`That point ${message}`);
  return params;
}

function breach(space: Space, params: Params): string | undefined {
  const text = space.unmetBy(params)?.expression.text;
  return text && `does not meet the requirement "${text}". Change its values, or loosen require.`;
}

/** No seed has a say here, so an `initial` point that is accepted at the start can always be completed. */
function drawAllowed(space: Space, point: GivenPoint): Params {
  const random = new Random('allowed');
  let params = draw(space, point, random);
  for (let draws = 1; draws < mostDraws && space.unmetBy(params); draws++) params = draw(space, point, random);
  return params;
}

function draw(space: Space, { values, options }: GivenPoint, random: Random): Params {
  const assignment = space.assign((leaf) => {
    if (values.has(leaf)) return values.get(leaf)!.value;
    return options.has(leaf) ? random.pick(options.get(leaf)!) : leaf.dimension.quantile(random.uniform());
  });
  return space.toParams(assignment);
}

/** A point under `initial` is one of the sweep's own, so it must also lie inside the space. */
export function initialPointProblems(space: Space, given: Params): Problem[] {
  const point = readPoint(space, given);
  const { values, problems } = point;
  const message = 'is not a value that the parameter can take. Change it, or widen the parameter.';
  const outside = [...values].filter(([{ dimension }, { value }]) => dimension.position(value) === undefined);
  if (problems.length + outside.length > 0) return [...problems, ...outside.map(([, { path }]) => ({ path, message }))];
  const unmet = breach(space, drawAllowed(space, point));
  return unmet === undefined ? [] : [{ path: [], message: unmet }];
}

function readPoint(space: Space, given: Params): GivenPoint {
  const point: GivenPoint = { values: new Map(), options: new Map(), problems: [] };
  readGroup(given, [], new Map(space.leaves.map((leaf) => [leaf.name, leaf])), point);
  for (const [leaf, { path }] of point.values) {
    const obstacle = switchOn(leaf, point);
    if (obstacle) point.problems.push({ path, message: `is not used with that ${obstacle.name}. Leave it out.` });
  }
  return point;
}

/** Names may be nested or dotted. */
function readGroup(group: ValueMap, scope: string[], leaves: Map<string, Leaf>, point: GivenPoint): void {
  const names = [...leaves.keys()];
  for (const [key, value] of Object.entries(group)) {
    const path = [...scope, key];
    const name = path.join('.');
    const leaf = leaves.get(name);
    try {
      if (leaf) point.values.set(leaf, { value: conform(value, leaf), path });
      else if (isMap(value) && names.some((known) => known.startsWith(`${name}.`)))
        readGroup(value, path, leaves, point);
      else throw new FieldError(`is not a parameter. ${didYouMean(name, names)}`);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      point.problems.push({ path, message: error.message });
    }
  }
}

/** Gives a value the type that a drawn one would have, since scripts tell 1 from 1.0. */
function conform(written: Value, { distribution, dimension }: Leaf): Value {
  const value = distribution.kind === 'choice' ? written : readNumber(written);
  if (dimension.size !== undefined) {
    const index = dimension.indexOf(value);
    if (index !== undefined) return dimension.at(index);
  }
  if (distribution.kind === 'choice') return value;
  if (typeof dimension.quantile(0.5) === 'number') return Number(value);
  if (!Number.isInteger(Number(value))) throw new FieldError('must be a whole number.');
  return BigInt(value as bigint | number);
}

/** Narrows the options of the leaves that `leaf` depends on. Returns one that is left with none, if any is. */
function switchOn(leaf: Leaf, point: GivenPoint): Leaf | undefined {
  const needed = new Set([leaf]);
  for (const { conditions } of needed) {
    for (const { parent, values } of conditions) {
      const given = point.values.get(parent);
      const before = given ? [given.value] : (point.options.get(parent) ?? [...values.values()]);
      const options = before.filter((value) => values.has(valueKey(value)));
      if (options.length === 0) return parent;
      point.options.set(parent, options);
      needed.add(parent);
    }
  }
  return undefined;
}
