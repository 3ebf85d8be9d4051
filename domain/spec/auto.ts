import type { SearchSpec, WrittenSearch } from './search.js';

/** Replaces `method: auto` by the method that it stands for, so that a run keeps its choice. */
export function resolveSearch(written: WrittenSearch): SearchSpec {
  const { method, early_terminate } = written;
  if (method !== 'auto') return { ...written, method };
  return { ...written, method: 'bayes', early_terminate };
}
