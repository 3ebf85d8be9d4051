import { z } from 'zod';
import { isMap } from '../values.js';
import { oneOf, section } from './fields.js';

const backendTypes = ['local'] as const;

const settingsByType = {
  local: section({ type: z.literal('local') }),
};

export type BackendSettings = z.output<(typeof settingsByType)[keyof typeof settingsByType]>;

/** A backend's name alone, or a map of its `type` and settings. */
export const backendSettings: z.ZodType<BackendSettings> = z
  .preprocess((value) => (isMap(value) ? value : { type: value }), z.looseObject({ type: oneOf(backendTypes) }))
  .transform((settings, context) => {
    const parsed = settingsByType[settings.type].safeParse(settings);
    for (const { path, message } of parsed.error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
    return parsed.data ?? z.NEVER;
  });
