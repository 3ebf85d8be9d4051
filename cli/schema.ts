import { specJsonSchema } from '../domain/spec/json-schema.js';
import { answer } from './output.js';

export function schema(): void {
  answer({ json: true }, specJsonSchema(), () => '');
}
