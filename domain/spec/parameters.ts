import { z } from 'zod';
import { isMap, type Value, type ValueMap } from '../values.js';
import { distributionKeys, type Distribution, type DistributionSettings } from './distributions.js';
import { field, FieldError, section } from './fields.js';
import { readDistribution, SettingError } from './read-distribution.js';

/** One value to search for, or a nested group. `when` names other parameters and the values that switch this on. */
export type Parameter = { when?: ValueMap } & ({ distribution: Distribution } | { parameters: Parameters });

export interface Parameters {
  [name: string]: Parameter;
}

const conditions = field((value) => {
  if (!isMap(value)) throw new FieldError('must name a parameter and its value, such as {optimizer: sgd}.');
  return value;
});

/** Names become flags such as `--name=value`, which these characters would break. */
const usableName = /^(?!-|__proto__$)[^\s=\p{Cc}]+$/u;

export const parameters: z.ZodType<Parameters> = field((value) => {
  if (!isMap(value)) throw new FieldError('must be a map of names, such as {lr: {min: 0.001, max: 0.1}}.');
  return value;
})
  .superRefine((map, context) => {
    for (const name of Object.keys(map).filter((name) => !usableName.test(name))) {
      const message = 'cannot be a flag. Choose a name with no spaces, no "=" and no leading "-".';
      context.addIssue({ code: 'custom', path: [name], message });
    }
  })
  .pipe(
    z.record(
      z.string(),
      z.lazy(() => parameter),
    ) as z.ZodType<Parameters, ValueMap>,
  )
  .meta({ additionalProperties: { $ref: '#/definitions/parameter' } });

export const parameterSettings = section({
  ...distributionKeys,
  parameters: parameters.optional(),
  when: conditions.optional(),
});

const parameter: z.ZodType<Parameter> = field(requireSettings)
  .pipe(parameterSettings as z.ZodType<z.output<typeof parameterSettings>, ValueMap>)
  .transform(({ when, parameters: inner, ...own }, context) => {
    try {
      return inner ? { when, parameters: readGroup(inner, own) } : { when, distribution: readDistribution(own) };
    } catch (error) {
      if (!(error instanceof SettingError)) throw error;
      context.addIssue({ code: 'custom', path: error.key === undefined ? [] : [error.key], message: error.message });
      return z.NEVER;
    }
  });

function requireSettings(value: Value): ValueMap {
  if (isMap(value)) return value;
  throw new FieldError(`must be a map. Write it as ${Array.isArray(value) ? '{values: [...]}' : '{value: ...}'}.`);
}

function readGroup(inner: Parameters, own: DistributionSettings): Parameters {
  const [stray] = Object.keys(own);
  if (stray !== undefined) throw new SettingError(stray, 'cannot stand beside `parameters`. Move it into one of them.');
  if (Object.keys(inner).length === 0) throw new SettingError('parameters', 'is empty. Add a parameter to the group.');
  return inner;
}
