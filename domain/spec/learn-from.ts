import { z } from 'zod';
import { isMap } from '../values.js';
import { listOf, oneOf, section, text } from './fields.js';

const source = section({
  /** A run's name or folder, or a CSV file. */
  from: text,
  metric: text.optional(),
  goal: oneOf(['minimize', 'maximize']).optional(),
});

export type SourceSpec = z.output<typeof source>;

/** An empty entry is left out, so that an input can default to no source. */
export const learnFrom = listOf(
  z.preprocess((written) => (isMap(written) ? written : { from: written }), source),
).transform((sources) => sources.filter(({ from }) => from !== ''));
