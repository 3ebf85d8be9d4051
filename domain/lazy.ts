import { createRequire } from 'node:module';

const load = createRequire(import.meta.url);

/** Loads a package when it is first used, so that a command such as `status` does not wait for all of them. */
export function lazy<Package>(name: string): () => Package {
  let loaded: Package | undefined;
  return () => (loaded ??= load(name) as Package);
}
