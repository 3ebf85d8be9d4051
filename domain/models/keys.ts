/** Models are numbered as they are found. A model's name comes from outside, so it is never a key. */
export function modelKey(number: number): string {
  return `model-${String(number).padStart(4, '0')}`;
}
