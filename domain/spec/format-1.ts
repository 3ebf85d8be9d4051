import type { ValueMap } from '../values.js';
import { checkSpec, type Spec } from './index.js';
import type { JobSettings } from './job-settings.js';

/** Format 1 froze only what the user wrote. This fills in what that meant then, wherever it means something else now. */
export function specOfFormat1(document: ValueMap, path: string): Spec {
  const spec = checkSpec(document, path);
  spec.unsetVariableIsName = true;
  delete spec.freezesCode;
  if ('stages' in spec) Object.assign(spec, { maxFailuresInARow: undefined, takesTurns: undefined });
  if ('models' in spec) spec.models.filesByStem = true;
  if (spec.kind === 'zoo') spec.countsRepeats = true;
  if (spec.kind === 'zoo' && spec.gate) spec.gate.prefersFormerChampion = true;
  if ('wandb' in spec) Object.assign(spec, { pythonValues: true, wandb: { ...spec.wandb, withoutIds: true } });
  return spec;
}

/** What a job of format 1 ran with, since its attempts do not say. */
export function settingsInFormat1(spec: Spec, key: string): Pick<JobSettings, 'backend' | 'resources'> {
  const stage = 'stages' in spec ? spec.stages.find(({ name }) => name === key.split('/')[1]) : undefined;
  return stage?.job ?? spec.jobs.at(key === 'train' ? -1 : 0) ?? { backend: { type: 'local' }, resources: {} };
}
