import { z } from 'zod';
import { settingsByType } from './backend.js';
import { schemas } from './index.js';
import { parameterSettings } from './parameters.js';

type JsonSchema = Record<string, unknown>;

/** What editors need to complete a spec and to mark an unknown key. `run --dry-run` checks the rest. */
export function specJsonSchema(): JsonSchema {
  const anchors = { '^(x-|[_.])': {} };
  const kinds = Object.entries(schemas).map(([kind, schema]) => ({
    if: { properties: { kind: { const: kind } }, required: kind === 'sweep' ? [] : ['kind'] },
    then: { ...convert(schema), patternProperties: anchors },
  }));
  const backends = Object.entries(settingsByType).map(([type, schema]) => ({
    if: { type: 'object', properties: { type: { const: type } } },
    then: convert(schema),
  }));
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Longhaul spec',
    type: 'object',
    properties: { kind: { enum: Object.keys(schemas) } },
    allOf: kinds,
    definitions: {
      backend: { anyOf: [{ enum: Object.keys(settingsByType) }, { type: 'object', allOf: backends }] },
      parameter: convert(parameterSettings),
    },
  };
}

function convert(schema: z.ZodType): JsonSchema {
  const converted: JsonSchema = z.toJSONSchema(schema, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      if (jsonSchema.properties) jsonSchema.additionalProperties ??= false;
      // Most maps and lists have a short form too, such as `resumable: true`.
      if (jsonSchema.type === 'object' || jsonSchema.type === 'array') delete jsonSchema.type;
      // These are as Longhaul holds them, and not as a user would write them.
      delete jsonSchema.default;
    },
  });
  delete converted.$schema;
  return converted;
}
