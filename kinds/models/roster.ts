import { chosenConcurrency } from '../../domain/lifecycle.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import type { ZooSpec } from '../../domain/spec/zoo.js';
import { inFolders, NumberedLog } from '../../store/numbered-log.js';
import { perRun, type RunFolder } from '../../store/run-folder.js';
import { Roster, type Model, type ModelEvent } from './rules/roster.js';

/** A run that works on checkpoints as they appear. */
export type ModelRun = RunFolder<ZooSpec | EvalSpec>;

export const modelLogOf = perRun(
  (run: ModelRun) =>
    new NumberedLog<ModelEvent, Model[], Roster>(inFolders(run.dir, 'models'), (saved) => new Roster(saved)),
);

export function readRoster(run: ModelRun): Roster {
  return modelLogOf(run).state();
}

export function asModelRun(run: RunFolder): ModelRun {
  if ('models' in run.spec) return run as ModelRun;
  throw run.wrongKind('eval');
}

export function concurrencyOf(run: ModelRun): number {
  return ownConcurrency(run) ?? run.record.concurrency;
}

export function sharing(run: ModelRun): 'waits' | 'exempt' {
  return ownConcurrency(run) === undefined ? 'waits' : 'exempt';
}

function ownConcurrency(run: ModelRun): number | undefined {
  return chosenConcurrency(run.journal.events()) ?? run.spec.concurrency;
}
