import { Roster, type Model, type Sighting } from '../../domain/models/roster.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import type { ZooSpec } from '../../domain/spec/zoo.js';
import { Chronicle } from '../chronicle.js';
import { perRun, type RunFolder } from '../run-folder.js';

/** A run that works on checkpoints as they appear. */
export type ModelRun = RunFolder<ZooSpec | EvalSpec>;

export const sightingsOf = perRun(
  (run: ModelRun) => new Chronicle<Sighting, Model[], Roster>(run, 'models', (saved) => new Roster(saved)),
);

export function readRoster(run: ModelRun): Roster {
  return sightingsOf(run).state();
}
