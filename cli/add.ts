import { randomBytes, randomInt } from 'node:crypto';
import { UserError } from '../domain/errors.js';
import { formatParams } from '../domain/format.js';
import { formatPythonJson } from '../domain/json.js';
import { pointFromUser } from '../domain/search/space/given-point.js';
import { readDocument } from '../domain/spec/document.js';
import type { Value } from '../domain/values.js';
import { recordRequest } from '../kinds/requests.js';
import { summarize } from '../kinds/summary.js';
import { makeAddedTrials } from '../kinds/sweep/suggest.js';
import { addedPointPath } from '../kinds/sweep/trials.js';
import { createOnce } from '../store/files.js';
import { Home } from '../store/home.js';
import { answer, type JsonOption } from './output.js';
import { withWorkflowTold } from './steer.js';
import { plainText } from './views/status.js';

/** Adds a trial with the given values. They go into the run's folder, and only their key goes any further. */
export async function add(name: string, pairs: string[], options: JsonOption): Promise<void> {
  const home = new Home();
  const run = home.getRun(name).as('sweep');
  const params = pointFromUser(run.spec.search, Object.fromEntries(pairs.map(readPair)), randomInt(2 ** 31));
  const key = `point-${randomBytes(4).toString('hex')}`;
  await createOnce(addedPointPath(run, key), `${formatPythonJson(params)}\n`);
  const trials = await withWorkflowTold(home, run, async () => {
    await recordRequest(run, { type: 'addTrial', argument: key });
    return makeAddedTrials(run, key);
  });
  const summary = summarize(run);
  answer(
    options,
    { ...summary, trials },
    () => `Added ${trials.join(', ')}: ${formatParams(params)}\n${plainText(summary)}`,
  );
}

export function readPair(pair: string): [string, Value] {
  const [, name, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined || text === undefined) throw new UserError(`Write ${pair} as name=value, such as lr=0.001.`);
  return [name, readDocument(text, pair, ['parameters', name, 'value']).value];
}
