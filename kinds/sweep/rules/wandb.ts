import { formatPythonJson } from '../../../domain/json.js';
import { floatRepr } from '../../../domain/python.js';
import type { Params } from '../../../domain/values.js';

/** The file from which W&B's client fills `wandb.config`. It reads it as YAML 1.1. */
export function wandbConfig(params: Params): string {
  const wrapped = Object.fromEntries(Object.entries(params).map(([name, value]) => [name, { value }]));
  // PyYAML refuses control characters, and takes some others for line breaks.
  const escape = (character: string): string => `\\U${(character.codePointAt(0) ?? 0).toString(16).padStart(8, '0')}`;
  return `${formatPythonJson(wrapped, yamlFloat).replace(/[^ -~]/gu, escape)}\n`;
}

/** PyYAML reads `1e-05` as text: a float needs its dot. */
function yamlFloat(value: number): string {
  if (!Number.isFinite(value)) return floatRepr(value).replace(/[a-z]+/, '.$&');
  return floatRepr(value).replace(/^(-?\d+)e/, '$1.0e');
}
