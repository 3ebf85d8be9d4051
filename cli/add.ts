import { randomBytes, randomInt } from 'node:crypto';
import { UserError } from '../domain/errors.js';
import { formatPythonJson } from '../domain/json.js';
import { pointFromUser } from '../domain/search/space/given-point.js';
import { readDocument } from '../domain/spec/document.js';
import type { Value } from '../domain/values.js';
import { addedPointPath } from '../kinds/sweep/trials.js';
import { createOnce } from '../store/files.js';
import { Home } from '../store/home.js';
import type { JsonOption } from './output.js';
import { steer } from './steer.js';

/** Adds a trial with the given values. They go into the run's folder, and only their key goes any further. */
export async function add(name: string, pairs: string[], options: JsonOption): Promise<void> {
  const run = new Home().getRun(name).as('sweep');
  const params = pointFromUser(run.spec.search, Object.fromEntries(pairs.map(readPair)), randomInt(2 ** 31));
  const key = `point-${randomBytes(4).toString('hex')}`;
  await createOnce(addedPointPath(run, key), `${formatPythonJson(params)}\n`);
  await steer(name, options, { request: { type: 'addTrial', argument: key } });
}

export function readPair(pair: string): [string, Value] {
  const [, name, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined || text === undefined) throw new UserError(`Write ${pair} as name=value, such as lr=0.001.`);
  return [name, readDocument(text, pair, ['parameters', name, 'value']).value];
}
