import type { ModelRun } from '../../kinds/models/roster.js';
import { html, type Html } from '../html.js';
import { empty } from './blocks.js';

/** Says where models are looked for, as a wrong pattern is the usual cause. */
export function noModels({ spec, specDir }: ModelRun): Html {
  return empty(html`No model has been found at <code>${spec.models.patterns.join(', ')}</code> in ${specDir}.`);
}
